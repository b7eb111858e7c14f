import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';

const total = { passed: 0, failed: 0, skipped: 0 };
const failures = [];

/** A suite that fails outside any test, or runs none, counts as one failure. */
function record(title, ok, counts = { passed: 0, failed: 0, skipped: 0 }) {
  if (!ok && !counts.failed) counts.failed = 1;
  if (counts.failed) failures.push(title);
  for (const key in total) total[key] += counts[key];
  return !counts.failed;
}

function announce(title) {
  console.log(`\n== ${title} (at ${Math.round(process.uptime())} s)`);
}

/** Runs a command, or a function that tells whether all is well. */
export function check(title, command) {
  announce(title);
  if (typeof command === 'function') return record(title, command());
  return record(title, spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0);
}

export function browserTests(title, files, settings = {}) {
  announce(title);
  const folder = mkdtempSync(join(tmpdir(), 'test-counts-'));
  const file = join(folder, 'counts.json');
  const { status } = spawnSync(
    process.execPath,
    ['node_modules/@web/test-runner/dist/bin.js', ...files],
    { stdio: 'inherit', env: { ...process.env, ...settings, TEST_COUNTS: file } },
  );
  const counts = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  rmSync(folder, { recursive: true });
  record(title, status === 0 && counts?.passed + counts?.skipped > 0, counts);
}

export const nodeTestsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => join(folder, name));

export async function nodeTests(title, files) {
  announce(title);
  const counts = { passed: 0, failed: 0, skipped: 0 };
  let ok = true;
  const isTest = ({ details }) => details.type !== 'suite';
  const report = run({ files, concurrency: 1, timeout: 600_000 })
    .on('test:pass', (test) => isTest(test) && counts[test.skip ? 'skipped' : 'passed']++)
    .on('test:fail', (test) => (isTest(test) ? counts.failed++ : (ok = false)))
    .compose(new spec());
  report.pipe(process.stdout);
  await finished(report);
  record(title, ok && counts.passed + counts.skipped > 0, counts);
}

/** All that `npm test` runs once the package is built. */
export async function everydayTests() {
  check('Types of the tests and docs', 'node scripts/check-types.js');
  browserTests('Chromium', []);
  await nodeTests('The built package', nodeTestsIn('test/node'));
}

export function finish() {
  if (failures.length) console.log(`\nFailed: ${failures.join('; ')}`);
  const skipped = total.skipped ? `, ${total.skipped} skipped` : '';
  console.log(`\n${total.passed} passed, ${total.failed} failed${skipped}`);
  process.exitCode = total.failed ? 1 : 0;
}
