// The built bundle beside plain Konva and the dacha engine. docs/performance.md explains it.
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../scripts/browser.js';
import { serveSource } from '../scripts/serve.js';
import { report } from './report.js';

const { values: options } = parseArgs({
  options: {
    scene: { type: 'string', default: 'grid,hard,gmtk,tiles' },
    size: { type: 'string', default: '1000,10000,100000,1000000' },
    who: { type: 'string', default: 'ours,viewer,konva,dacha' },
    only: { type: 'string', default: '' },
    repeats: { type: 'string' },
    source: { type: 'boolean', default: false },
    profile: { type: 'string' },
  },
});

/** The peers go no larger. */
const TARGET_SIZE = 100_000;
/** The scenes that the targets are for are run this many times, as a single run is noisy. */
const REPEATS = Number(options.repeats ?? (options.only ? 1 : 3));
const MB = 2 ** 20;
const list = (option) => options[option].split(',');
const isWanted = (name) => !options.only || list('only').includes(name);

/** Calls a function that a module of the page exports. */
const call = (page, module, name, ...args) =>
  page.evaluate(
    async (url, key, values) => (await import(url))[key](...values),
    `./${module}.js`,
    name,
    args,
  );

/** With array buffers, and with strings that the browser holds for the script. */
async function heapOf(session) {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize) / MB;
}

async function idleCpu(page) {
  await call(page, 'editing', 'finishChecks');
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const before = await page.metrics();
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return ((await page.metrics()).TaskDuration - before.TaskDuration) * 1000;
}

async function measure(page, { who, scene, size }) {
  const session = await page.createCDPSession();
  const figures = {};
  const step = async (name, module, ...args) => {
    if (options.profile)
      await session.send('Profiler.enable').then(() => session.send('Profiler.start'));
    const result = await call(page, module, ...args);
    Object.assign(figures, typeof result === 'object' ? result : { [name]: result });
    if (!options.profile) return;
    const { profile } = await session.send('Profiler.stop');
    writeFileSync(`${options.profile}/${name}.cpuprofile`, JSON.stringify(profile));
  };

  if (scene === 'tiles') {
    for (const name of ['tileOpen', 'tileBrush', 'tileStamp', 'tileTerrain', 'tileErase']) {
      await step(name, 'tiles', name, size);
    }
    return figures;
  }
  await call(page, 'drawing', 'load', who);
  const empty = await heapOf(session);
  figures.text = (await call(page, 'drawing', 'generate', scene, size)) / MB;
  await heapOf(session);
  await step('open', 'drawing', 'open');
  figures.heap = (await heapOf(session)) - empty;
  if (isWanted('panNear')) await step('panNear', 'drawing', 'pan', 'near');
  if (isWanted('panWhole')) await step('panWhole', 'drawing', 'pan', 'whole');
  if (who !== 'ours') return figures;
  for (const name of await call(page, 'editing', 'names')) {
    if (!isWanted(name)) continue;
    await call(page, 'editing', 'reset');
    await step(name, 'editing', 'run', name);
  }
  await call(page, 'editing', 'reset');
  if (isWanted('history')) {
    // The first hundred drop the steps that were undone.
    await call(page, 'editing', 'fillHistory');
    const before = await heapOf(session);
    await call(page, 'editing', 'fillHistory');
    figures.history = (await heapOf(session)) - before;
  }
  if (isWanted('idle')) figures.idle = await idleCpu(page);
  return figures;
}

function takesPart(who, scene, size) {
  if (who === 'viewer') return scene === 'gmtk';
  if (scene === 'tiles') return who === 'ours' && size <= TARGET_SIZE;
  return who === 'ours' || size <= TARGET_SIZE;
}

function plan() {
  const runs = [];
  for (const scene of list('scene')) {
    if (scene === 'gmtk' && !process.env.REAL_PROJECTS) {
      console.error(
        'Skipping gmtk-jam-2026: REAL_PROJECTS does not name the folder that holds it.',
      );
      continue;
    }
    for (const size of scene === 'gmtk' ? [0] : list('size').map(Number)) {
      for (let left = size === TARGET_SIZE || scene === 'gmtk' ? REPEATS : 1; left; left--) {
        for (const who of list('who'))
          if (takesPart(who, scene, size)) runs.push({ who, scene, size });
      }
    }
  }
  return runs;
}

/** One run for each set of repeats, with the median of each figure. */
function medians(runs) {
  const keyOf = ({ who, scene, size }) => `${who} ${scene} ${size}`;
  return [...new Set(runs.map(keyOf))].map((key) => {
    const repeats = runs.filter((run) => keyOf(run) === key);
    const figures = Object.keys(repeats[0].figures).map((name) => [
      name,
      repeats.map((run) => run.figures[name]).sort((a, b) => a - b)[repeats.length >> 1],
    ]);
    return { ...repeats[0], figures: Object.fromEntries(figures) };
  });
}

function libraryOf({ who }) {
  if (who === 'viewer') return options.source ? '/src/viewer.ts' : '/dist/scene-viewer.min.js';
  return options.source ? '/src/index.ts' : '/dist/scene-elements.min.js';
}

const server = await serveSource();
const runs = plan();
let version;
try {
  for (const run of runs) {
    console.error(`${run.scene} ${run.size || ''} ${run.who}`);
    // A browser each, so that none inherits another's heap or compiled code.
    const browser = await launchBrowser({
      args: ['--disable-frame-rate-limit', '--disable-gpu-vsync'],
    });
    try {
      version = await browser.version();
      const page = await browser.newPage();
      page.on('pageerror', (error) => {
        console.error(error);
        process.exitCode = 1;
      });
      await page.setViewport({ width: 1840, height: 764 });
      await page.goto(`${server.url}/bench/page/index.html?library=${libraryOf(run)}`);
      run.figures = await measure(page, run);
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    } finally {
      await browser.close();
    }
  }
} finally {
  await server.close();
}
console.log(`${version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log(report(medians(runs.filter(({ figures }) => figures))));
if (!options.only) await import('./merge.js');
