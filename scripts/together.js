import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { guideFiles } from './docs.js';

/**
 * The server of the Together demo, which is the code of its guide. It keeps its level in `folder`,
 * from where that code must be able to import its packages.
 */
export async function togetherServer(folder) {
  const path = (name) => resolve(join(folder, name));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path('rooms.js'), guideFiles('together')['rooms.js']);
  const { createRooms } = await import(pathToFileURL(path('rooms.js')));

  // Other sites cannot guess this name, and browsers' copies of a deleted room do not have it.
  if (!existsSync(path('name'))) writeFileSync(path('name'), `demo-${randomUUID()}`);
  const level = readFileSync(path('name'), 'utf8');

  const rooms = createRooms({
    database: path('rooms.sqlite'),
    // The demo has no users, so a tab's token is simply the role that it wants.
    roleOf: async (token, name) => (name === level ? token : undefined),
    readLevel: () => readFile('demo/game/data.json', 'utf8'),
    writeLevel: (_, text) => writeFile(path('data.json'), text),
  });
  return {
    /** Adds the demo's one route to a handler. */
    before: (handler) => (request, response) =>
      request.url === '/together/level' ? response.end(level) : handler(request, response),
    /** Listens to an HTTP server's `upgrade`. */
    upgrade: (...args) => rooms.httpServer.emit('upgrade', ...args),
    close: () => rooms.destroy(),
  };
}
