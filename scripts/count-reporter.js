import { writeFileSync } from 'node:fs';

const testsOf = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsOf)] : []);

/** A test runner reporter that writes the run's counts to a JSON file. */
export function countReporter(file) {
  return {
    stop({ sessions }) {
      const counts = { passed: 0, failed: 0, skipped: 0 };
      for (const session of sessions) {
        for (const { passed, skipped } of testsOf(session.testResults)) {
          counts[skipped ? 'skipped' : passed ? 'passed' : 'failed']++;
        }
        // Failed imports and hooks belong to no test.
        counts.failed += session.errors.length;
      }
      writeFileSync(file, JSON.stringify(counts));
    },
  };
}
