import { readFileSync } from 'node:fs';
import { findAllPrograms } from './find-program.js';
import { buildSqlite } from './sqlite.js';
import { everydayTests, browserTests, check, finish, nodeTests, nodeTestsIn } from './suites.js';

findAllPrograms();

check('ESLint', 'npx eslint --max-warnings 0');
check('Types', 'npx tsc');
check('Format', 'npx prettier --check .');

const read = (file) => readFileSync(file, 'utf8');
const committed = ['custom-elements.json', 'docs/elements.md'].map((file) => [file, read(file)]);
if (check('Build', 'npm run build && npm run build:site')) {
  for (const [file, text] of committed) {
    check(`${file} is as the build writes it`, () => read(file) === text);
  }
  check('Sizes', 'node scripts/size.js');
  await everydayTests();
  check('The sqlite3 addon', buildSqlite);
  await nodeTests('Guides and demos', nodeTestsIn('test/guides'));
  if (check('Install VitePress and Astro', 'cd test/sites && node ../../scripts/install.js')) {
    await nodeTests('Docs site generators', nodeTestsIn('test/sites'));
  }
  browserTests('Firefox', ['test/elements/**/*.test.ts'], { TEST_BROWSER: 'firefox' });
  await nodeTests('WebKit', nodeTestsIn('test/webkit'));
  await nodeTests('Packaging', nodeTestsIn('test/package'));
}
finish();
