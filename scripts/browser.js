import puppeteer from 'puppeteer-core';
import { findProgram } from './find-program.js';

export const VIEWPORT = { width: 1280, height: 720 };

const CHROME_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
  // WebGL in software, for the dacha engine.
  '--enable-unsafe-swiftshader',
  '--use-angle=swiftshader',
  // That software GPU must not take over 2D canvases, which are much faster without it.
  '--disable-accelerated-2d-canvas',
  '--disable-gpu-compositing',
  // Chromium refuses to start sandboxed as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export function launchOptions(browser = 'chrome', args = []) {
  return {
    browser,
    executablePath: findProgram(browser),
    defaultViewport: VIEWPORT,
    timeout: 120_000,
    args: browser === 'chrome' ? [...CHROME_ARGS, ...args] : args,
  };
}

/** A headless browser under Puppeteer, for the caller to close. */
export function launchBrowser({ browser, args } = {}) {
  return puppeteer.launch(launchOptions(browser, args));
}
