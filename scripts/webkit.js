import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Capabilities, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findProgram } from './find-program.js';

/** Safari's engine on a screen of its own, under Selenium. The caller must `close` it. */
export async function launchWebKit() {
  const [xvfb, webDriver] = ['xvfb', 'webkit'].map(findProgram);
  // Xvfb takes a free display, and prints its number once it is ready.
  const screen = spawn(xvfb, ['-displayfd', '1', '-screen', '0', '1400x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.once('exit', () => screen.kill());
  const [display] = await once(screen.stdout, 'data');

  const home = mkdtempSync(join(tmpdir(), 'webkit-'));
  const service = new DriverService.Builder(webDriver)
    .setLoopback(true)
    .setEnvironment({ PATH: process.env.PATH, HOME: home, DISPLAY: `:${parseInt(display)}` })
    .build();
  const executor = new Executor(new HttpClient(await service.start()));
  const driver = WebDriver.createSession(executor, new Capabilities());
  await driver.manage().window().setRect({ width: 1300, height: 850 });
  return {
    driver,
    async close() {
      await driver.quit().finally(() => Promise.all([service.kill(), screen.kill()]));
      rmSync(home, { recursive: true, force: true });
    },
  };
}
