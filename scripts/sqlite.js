// Dependencies are installed without their scripts, so the sqlite3 addon is built when it is needed.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

export const isSqliteBuilt = () =>
  spawnSync(process.execPath, ['-e', 'require("sqlite3")']).status === 0;

/** Returns whether the addon loads afterwards. */
export function buildSqlite() {
  if (isSqliteBuilt()) return true;
  console.log('Building the sqlite3 addon for the Together demo. This happens once.');
  // Linking the system's SQLite takes seconds. Otherwise sqlite3 downloads or compiles its own.
  const linked = existsSync('/usr/include/sqlite3.h') && {
    npm_config_build_from_source: 'true',
    npm_config_sqlite: '/usr',
  };
  const env = { ...process.env, JOBS: 'max', ...linked };
  spawnSync('npm rebuild sqlite3', { shell: true, stdio: 'inherit', env });
  return isSqliteBuilt();
}
