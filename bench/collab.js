// Editing together, in a browser and with 20 peers on a real server: npm run build && node bench/collab.js
import { launchBrowser } from '../scripts/browser.js';
import { serveSource } from '../scripts/serve.js';
import { crowd } from './crowd.js';
import { figure, printTable, times } from './table.js';

const SIZES = [1000, 100_000];
const MB = 2 ** 20;

async function inPage(url, work) {
  const browser = await launchBrowser({
    args: ['--disable-frame-rate-limit', '--disable-gpu-vsync'],
  });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1840, height: 764 });
    await page.goto(`${url}/bench/page/index.html?library=/dist/scene-elements.min.js`);
    const session = await page.createCDPSession();
    const call = (name, ...args) =>
      page.evaluate(
        async (key, values) => (await import('./collab.js'))[key](...values),
        name,
        args,
      );
    const heap = async () => {
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      return (usedSize + backingStorageSize) / MB;
    };
    await page.evaluate(() => import('./collab.js').then(() => {}));
    return await work(call, heap);
  } finally {
    await browser.close();
  }
}

async function measure(url, size) {
  const alone = await inPage(url, (call) => call('openAlone', size));
  return inPage(url, async (call, heap) => {
    const empty = await heap();
    const { document, bytes } = await call('prepare', size);
    await heap();
    const join = await call('join');
    const memory = (await heap()) - empty;
    return { alone, join, memory, document: document / MB, bytes, show: await call('showEdits') };
  });
}

const server = await serveSource();
const results = [];
try {
  for (const size of SIZES) results.push(await measure(server.url, size));
} finally {
  await server.close();
}
const row = (label, cell) => [label, ...results.map(cell)];
await printTable(
  'Editing together',
  ['Work', ...SIZES.map((size) => `${figure(size)} actors`)],
  [
    row('Join, to the first frame (ms)', ({ join }) => figure(join)),
    row('beside opening the file alone', ({ join, alone }) => times(join / alone)),
    row('The document, as it is sent (MB)', ({ document }) => figure(document)),
    row('JS heap after joining (MB)', ({ memory }) => figure(memory)),
    row('One move (bytes; aim: under 200)', ({ bytes }) => figure(bytes)),
    row('Show a peer’s move (ms)', ({ show }) => figure(show)),
  ],
);
await crowd();
