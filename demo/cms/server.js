import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { animation } from 'scene-elements/animation';
import { checkRights, validateProject } from 'scene-elements/core';
import { tilesModel } from 'scene-elements/tiles/core';
import sirv from 'sirv';

const MAX_BYTES = 10_000_000;
/** The same as the page's `allowed-edits` and `editable-components`. */
const RIGHTS = { edits: ['place'], components: ['Transform'] };
const OUTDATED = 'Someone else has just published. Go back and publish again: your work is kept.';

const etagOf = (text) => `"${createHash('sha256').update(text).digest('base64url')}"`;

/** Save sends a PUT with `If-Match`. A form cannot set headers, and so posts the ETag as a field. */
async function readPost(request) {
  const { headers, method } = request;
  if (!(headers['content-length'] <= MAX_BYTES)) throw new Error('The level is too large.');
  const body = new Response(Readable.toWeb(request), { headers });
  if (method === 'PUT') return { text: await body.text(), etag: headers['if-match'] };
  const form = await body.formData();
  return { text: String(form.get('level')).replaceAll('\r\n', '\n'), etag: form.get('etag') };
}

const problemsOf = (text) => validateProject(text, { extensions: [tilesModel, animation] });

/** An author need not mend what was wrong already. */
async function newProblem(stored, posted) {
  const known = new Set((await problemsOf(stored)).map(({ text }) => text));
  return (await problemsOf(posted)).find(({ text }) => !known.has(text))?.text;
}

/** Serves a folder, and stands in for a CMS: it keeps one level in memory. */
export function cmsHandler(folder, levelUrl) {
  const serveFile = sirv(folder, { dev: true });
  let stored = readFileSync(new URL('../game/data.json', import.meta.url), 'utf8');

  /** Returns the status and the reason, if it refuses. */
  async function store({ text, etag }) {
    const problem = await newProblem(stored, text);
    // Nothing is awaited from here on, so no other request comes between the check and the write.
    if (etag !== etagOf(stored)) return [412, OUTDATED];
    if (problem) return [400, problem];
    const reason = checkRights(stored, text, RIGHTS);
    if (reason) return [403, reason];
    stored = text;
  }

  return async (request, response) => {
    if (request.url !== levelUrl) return serveFile(request, response);
    if (request.method !== 'POST' && request.method !== 'PUT') {
      const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' };
      return response.writeHead(200, { ...headers, etag: etagOf(stored) }).end(stored);
    }
    const refusal = await readPost(request)
      .then(store)
      .catch((error) => [400, error.message]);
    if (refusal) {
      const [status, reason] = refusal;
      response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(reason);
    } else if (request.method === 'PUT') {
      response.writeHead(204, { etag: etagOf(stored) }).end();
    } else {
      response.writeHead(303, { location: './' }).end();
    }
  };
}
