// Drafts and a bound value, in a browser: npm run build && node bench/drafts.js
import { launchBrowser } from '../scripts/browser.js';
import { serveSource } from '../scripts/serve.js';
import { figure, printTable, times, verdict } from './table.js';

const SIZE = 100_000;
const LONG_TASK = 50;
const VALUE_AIM = 5;
const EDITS = 100;

const server = await serveSource();
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  const session = await page.createCDPSession();
  const call = (name, ...args) =>
    page.evaluate(async (key, values) => (await import('./drafts.js'))[key](...values), name, args);
  const heap = async () => {
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    return usedSize + backingStorageSize;
  };
  await page.goto(`${server.url}/bench/page/index.html`);
  const { length, stringify, wholeWrite } = await call('open', SIZE);

  const rows = Object.entries(await call('writeDrafts')).map(([name, { longest, total }]) => [
    name,
    figure(total),
    figure(longest),
    times(wholeWrite / longest),
    verdict(`${LONG_TASK} ms`, longest <= LONG_TASK),
  ]);
  await printTable(
    'Writing a draft',
    ['After', 'Until stored (ms)', 'Longest task (ms)', 'Lead', 'Aim'],
    [...rows, ['Printing and storing everything', '', figure(wholeWrite), '', '']],
  );

  await call('readValues', 3);
  const before = await heap();
  const ms = await call('readValues', EDITS);
  const texts = ((await heap()) - before) / length;
  const lead = stringify / ms;
  await printTable(
    'A bound `value`',
    ['Reading it after an edit (ms)', 'Lead', 'Aim', `Texts that ${EDITS} edits add to the heap`],
    [[figure(ms), times(lead), verdict(times(VALUE_AIM), lead >= VALUE_AIM), figure(texts)]],
    0,
  );
} finally {
  await browser.close();
  await server.close();
}
