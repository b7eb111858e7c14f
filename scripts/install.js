// Runs before any dependency exists, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';

const npm = (args, stdio) => spawnSync(`npm ${args}`, { shell: true, stdio }).status;

if (npm('ls --include=dev', 'ignore') !== 0) {
  console.log('Installing dependencies.');
  process.exit(npm('install --include=dev --ignore-scripts --no-audit --no-fund', 'inherit') ?? 1);
}
