import { findProgram } from './find-program.js';
import { everydayTests, browserTests, check, finish, nodeTests } from './suites.js';

try {
  findProgram(process.env.TEST_BROWSER ?? 'chrome');
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

const files = process.argv.slice(2);
if (files.length === 0) {
  if (check('Build', 'npm run build')) await everydayTests();
} else if (files.every((file) => file.endsWith('.test.js'))) {
  await nodeTests('Node', files);
} else {
  browserTests('Browser', files);
}
finish();
