// The built bundle beside plain Konva and the dacha engine. docs/performance.md explains it.
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { launchBrowser } from '../scripts/browser.js';
import { serveSource } from '../scripts/serve.js';
import { AIM_SIZE, report } from './report.js';

const { values: options } = parseArgs({
  options: {
    scene: { type: 'string', default: 'grid,hard,gmtk,tiles' },
    size: { type: 'string' },
    who: { type: 'string', default: 'ours,viewer,konva,dacha' },
    only: { type: 'string', default: '' },
    repeats: { type: 'string' },
    source: { type: 'boolean', default: false },
    profile: { type: 'string' },
  },
});

/** Files of this folder that print a table of their own. They end a whole run, and also run alone. */
const PARTS = ['saving', 'drafts', 'bulk', 'collab', 'merge'];
/** What the peers are measured at too. It is run several times, as a single run is noisy. */
const COMPARED = ['panNear', 'panWhole', 'templateWhole', 'play'];
const REPEATS = Number(options.repeats ?? (options.only ? 1 : 3));
/** The viewport is 1280×720 in it. */
const WINDOW = { width: 1840, height: 764 };
const LARGE_WINDOW = { width: 2560, height: 1440 };
const SIZES = { grid: [AIM_SIZE, 1_000_000], hard: [AIM_SIZE], tiles: [AIM_SIZE] };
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

async function measure(page, { who, scene, size, ratio, isRepeat }) {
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
  await call(page, 'drawing', 'generate', scene, size);
  await heapOf(session);
  await step('open', 'drawing', 'open');
  // The peers draw a scene this small fast enough, so only its opening is compared.
  if (scene === 'gmtk' && (who !== 'ours' || isRepeat)) return figures;
  figures.heap = (await heapOf(session)) - empty;
  if (who === 'ours') await call(page, 'editing', 'finishChecks');
  if (ratio) {
    await call(page, 'ours', 'fillWindow');
    await step('panLarge', 'drawing', 'pan', 'near');
    return figures;
  }
  if (isWanted('panNear')) await step('panNear', 'drawing', 'pan', 'near');
  if (isWanted('panWhole')) await step('panWhole', 'drawing', 'pan', 'whole');
  if (who === 'dacha' && scene === 'hard' && isWanted('play'))
    await step('play', 'drawing', 'play');
  if (who !== 'ours') return figures;
  for (const name of await call(page, 'editing', 'names')) {
    if (!isWanted(name) || (isRepeat && !COMPARED.includes(name))) continue;
    await call(page, 'editing', 'reset');
    await step(name, 'editing', 'run', name);
  }
  await call(page, 'editing', 'reset');
  if (isWanted('idle') && !isRepeat) figures.idle = await idleCpu(page);
  return figures;
}

function runsOf(scene, size) {
  const hasPeers = scene !== 'tiles' && size <= AIM_SIZE;
  const contenders = list('who').filter((who) =>
    who === 'viewer' ? scene === 'gmtk' : who === 'ours' || hasPeers,
  );
  const runs = Array.from({ length: hasPeers ? REPEATS : 1 }, (_, round) =>
    contenders.map((who) => ({ who, scene, size, isRepeat: round > 0 })),
  ).flat();
  if (scene === 'grid' && hasPeers && contenders.includes('ours') && isWanted('panLarge')) {
    for (const ratio of [1, 2]) runs.push({ who: 'ours', scene, size, ratio });
  }
  return runs;
}

function sizesOf(scene) {
  if (scene !== 'gmtk') return options.size ? list('size').map(Number) : SIZES[scene];
  if (process.env.REAL_PROJECTS) return [0];
  console.error('Skipping gmtk-jam-2026: REAL_PROJECTS does not name the folder that holds it.');
  return [];
}

/** One run for each set of repeats, with the median of each figure. */
function medians(runs) {
  const keyOf = ({ who, scene, size, ratio }) => `${who} ${scene} ${size} ${ratio}`;
  return [...new Set(runs.map(keyOf))].map((key) => {
    const repeats = runs.filter((run) => keyOf(run) === key);
    const figures = Object.keys(repeats[0].figures).map((name) => {
      const values = repeats.flatMap((run) => run.figures[name] ?? []);
      return [name, values.sort((a, b) => a - b)[values.length >> 1]];
    });
    return { ...repeats[0], figures: Object.fromEntries(figures) };
  });
}

function libraryOf({ who }) {
  if (who === 'viewer') return options.source ? '/src/viewer.ts' : '/dist/scene-viewer.min.js';
  return options.source ? '/src/index.ts' : '/dist/scene-elements.min.js';
}

const server = await serveSource();
const runs = list('scene').flatMap((scene) =>
  sizesOf(scene).flatMap((size) => runsOf(scene, size)),
);
let version;
try {
  for (const run of runs) {
    const { scene, size, who, ratio } = run;
    console.error(`${process.uptime().toFixed()} s: ${scene} ${size || ''} ${who}`);
    // A browser each, so that none inherits another's heap or compiled code.
    const browser = await launchBrowser({
      args: [
        '--disable-frame-rate-limit',
        '--disable-gpu-vsync',
        `--force-device-scale-factor=${ratio ?? 1}`,
      ],
    });
    try {
      version = await browser.version();
      const page = await browser.newPage();
      page.on('pageerror', (error) => {
        console.error(error);
        process.exitCode = 1;
      });
      await page.setViewport(ratio ? { ...LARGE_WINDOW, deviceScaleFactor: ratio } : WINDOW);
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
await report(medians(runs.filter(({ figures }) => figures)));
if (process.argv.length === 2) for (const part of PARTS) await import(`./${part}.js`);
