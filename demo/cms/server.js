import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import sirv from 'sirv';

const MAX_BYTES = 10_000_000;

async function postedLevel(request) {
  const { headers } = request;
  if (!(headers['content-length'] <= MAX_BYTES)) throw new Error('The level is too large.');
  const form = await new Response(Readable.toWeb(request), { headers }).formData();
  const level = form.get('level');
  if (!JSON.parse(level)?.scenes) throw new Error('The form holds no level.');
  return level;
}

/** Serves a folder, and stands in for a CMS: it keeps one posted level in memory. */
export function cmsHandler(folder, levelUrl) {
  const serveFile = sirv(folder, { dev: true });
  let stored = readFileSync(new URL('../game/data.json', import.meta.url), 'utf8');

  return async (request, response) => {
    if (request.url !== levelUrl) return serveFile(request, response);
    if (request.method !== 'POST') {
      const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' };
      return response.writeHead(200, headers).end(stored);
    }
    try {
      stored = await postedLevel(request);
      response.writeHead(303, { location: './' }).end();
    } catch (error) {
      response.writeHead(400, { 'content-type': 'text/plain' }).end(error.message);
    }
  };
}
