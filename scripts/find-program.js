import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PROGRAMS = {
  chrome: {
    label: 'Chrome or Chromium',
    variable: 'CHROME_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    debian: 'chromium',
  },
  firefox: {
    label: 'Firefox',
    variable: 'FIREFOX_PATH',
    commands: ['firefox-esr', 'firefox'],
    debian: 'firefox-esr',
  },
  webkit: {
    label: "WebKitGTK's WebDriver",
    variable: 'WEBKIT_DRIVER_PATH',
    commands: ['WebKitWebDriver'],
    debian: 'webkit2gtk-driver',
  },
  xvfb: {
    label: 'Xvfb',
    variable: 'XVFB_PATH',
    commands: ['Xvfb'],
    debian: 'xvfb',
  },
  tiled: {
    label: 'Tiled',
    variable: 'TILED_PATH',
    commands: ['tiled'],
    debian: 'tiled',
  },
  tmxrasterizer: {
    label: "Tiled's tmxrasterizer",
    variable: 'TMXRASTERIZER_PATH',
    commands: ['tmxrasterizer'],
    debian: 'tiled',
  },
  redis: {
    label: 'Redis',
    variable: 'REDIS_SERVER_PATH',
    commands: ['redis-server'],
    debian: 'redis-server',
  },
};

function onPath(commands) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return commands.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** A program's executable, or undefined. Tests that can do without it then skip. */
export function installedProgram(name) {
  const { variable, commands } = PROGRAMS[name];
  const named = process.env[variable];
  if (named && !existsSync(named)) throw new Error(`${variable} names no file: ${named}`);
  return named || onPath(commands);
}

/** A program's executable. With none, root on Debian gets it installed; others are told how. */
export function findProgram(name) {
  const { label, variable, commands, debian } = PROGRAMS[name];
  const found = installedProgram(name);
  if (found) return found;

  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    throw new Error(
      `${label} is not on PATH. Set ${variable} to its executable, or on Debian run:\n` +
        `  sudo apt-get install ${debian}`,
    );
  }
  console.log(`${label} is not on PATH: installing Debian's ${debian} package.`);
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-qq', '-y', debian], options);
  return onPath(commands);
}

/** Makes sure of every program that any test uses, so that none skips. */
export function findAllPrograms() {
  for (const name of Object.keys(PROGRAMS)) findProgram(name);
}
