import { cmsHandler } from '../demo/cms/server.js';
import { listen } from './serve.js';
import { buildSqlite } from './sqlite.js';
import { togetherServer } from './together.js';

const together = buildSqlite() ? await togetherServer('.together') : undefined;
if (!together) {
  console.log(
    'The Together demo is off, because the sqlite3 addon could not be built. It needs Python, make\n' +
      'and a C++ compiler; the errors are above. The other demos work without it.',
  );
}

const site = cmsHandler('site', '/cms/level.json');
const handler = together?.before(site) ?? site;
const port = Number(process.env.PORT ?? 8000);
const { url, server } = await listen(handler, port).catch((error) => {
  if (error.code !== 'EADDRINUSE') throw error;
  console.log(`Port ${port} is taken.`);
  return listen(handler);
});
if (together) {
  server.on('upgrade', together.upgrade);
  process.once('SIGINT', () => together.close().then(() => process.exit()));
}
console.log(`The demo is at ${url}/ (Ctrl+C stops it).`);
