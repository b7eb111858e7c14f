// The processes and the site that docs/guides/together.md describes, all on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import sirv from 'sirv';
import { bundlePage } from '../../scripts/bundle-page.js';
import { guideFiles } from '../../scripts/docs.js';
import { findProgram } from '../../scripts/find-program.js';
import { listen } from '../../scripts/serve.js';
import { gameFolder, withBundle } from './pages.js';

/** By name, which is also the token. */
const ROLES = { Ada: 'editor', Bo: 'editor', Cy: 'viewer' };

export async function freePort() {
  const { url, close } = await listen();
  close();
  return new URL(url).port;
}

/** A folder from which Node finds this package and its dependencies, as if they were installed. */
export function installedFolder() {
  const root = gameFolder({ 'package.json': '{ "type": "module" }' });
  const folder = join(root, 'app');
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/scene-elements'));
  return folder;
}

const running = new Set();
process.once('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** Resolves once the program has printed `ready`. It is killed when this process ends. */
async function start(command, args, ready, options) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  let output = '';
  running.add(child);
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => ready.test((output += text)) && resolve());
    }
    exited.then(() => reject(new Error(`${command} ended:\n${output}`)));
  });
  return { kill: (signal = 'SIGKILL') => (child.kill(signal), exited) };
}

/** The guide's files, a site with three members, and Redis. A page's query has its user and port. */
export async function startSite() {
  const folder = installedFolder();
  const { 'index.html': page, ...scripts } = guideFiles('together');
  for (const [name, code] of Object.entries(scripts)) writeFileSync(join(folder, name), code);
  const pages = gameFolder(withBundle({ 'index.html': page }));
  await bundlePage(join(folder, 'main.js'), join(pages, 'main.js'), './scene-elements.min.js');

  const files = sirv(pages);
  const site = await listen((request, response) => {
    const { url, headers } = request;
    if (url === '/session') {
      const { name, port, level } = Object.fromEntries(new URL(headers.referer).searchParams);
      const session = { url: `ws://127.0.0.1:${port}`, level, token: name, name };
      response.end(JSON.stringify({ ...session, role: ROLES[name] ?? 'editor' }));
    } else if (url.endsWith('/role')) {
      const role = ROLES[headers.authorization.replace('Bearer ', '')];
      response.writeHead(role ? 200 : 403).end(role);
    } else files(request, response);
  });

  const redisPort = await freePort();
  const redisArgs = ['--bind', '127.0.0.1', '--port', redisPort, '--save', ''];
  let redis;
  async function startRedis() {
    redis = await start(findProgram('redis'), redisArgs, /Ready to accept/, { cwd: folder });
  }
  await startRedis();

  return {
    folder,
    pageUrl: (query) => `${site.url}/?${new URLSearchParams(query)}`,
    addLevel: (level, file = 'demo/game/data.json') =>
      cpSync(file, join(folder, `levels/${level}.json`)),
    saved: (level) => readFileSync(join(folder, `saved/${level}.json`), 'utf8'),
    startServer(port) {
      const env = { ...process.env, SITE: site.url, REDIS_PORT: redisPort, PORT: port };
      return start(process.execPath, ['server.js'], /Listening/, { cwd: folder, env });
    },
    startRedis,
    killRedis: () => redis.kill(),
    close: () => (site.close(), redis.kill()),
  };
}
