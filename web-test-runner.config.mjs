import { defaultReporter } from '@web/test-runner';
import { chromeLauncher, puppeteerCore } from '@web/test-runner-chrome';
import { launchOptions, VIEWPORT } from './scripts/browser.js';
import { countReporter } from './scripts/count-reporter.js';
import { listen } from './scripts/serve.js';
import { sourceConfig } from './scripts/source-plugins.js';

// The runner's own search starts at one fixed port, so runs that start together would collide.
const probe = await listen();
probe.close();

export default {
  ...sourceConfig(),
  files: ['test/**/*.test.ts', '!test/sites/**'],
  port: Number(new URL(probe.url).port),
  browsers: [
    chromeLauncher({
      puppeteer: puppeteerCore,
      launchOptions: launchOptions(process.env.TEST_BROWSER),
    }),
  ],
  reporters: [
    defaultReporter(),
    ...(process.env.TEST_COUNTS ? [countReporter(process.env.TEST_COUNTS)] : []),
  ],
  // One tab at a time: only the front tab has focus and animation frames.
  concurrency: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 60_000, forbidOnly: Boolean(process.env.CI) } },
  testRunnerHtml: (framework) => `<!doctype html>
    <html lang="en">
      <head><title>Tests</title></head>
      <body style="margin: 0">
        <script type="module">
          import { resetMouse, setViewport } from '@web/test-runner-commands';
          globalThis.REAL_PROJECTS = ${Boolean(process.env.REAL_PROJECTS)};
          localStorage.clear();
          await setViewport(${JSON.stringify(VIEWPORT)});
          await resetMouse();
          await import('${framework}');
        </script>
      </body>
    </html>`,
};
