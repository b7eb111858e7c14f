import { lookup } from 'mrmime';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer, json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { API, type ClassKind, type GameState } from '../../edit-page/protocol.js';
import type { Game } from './game.js';
import { HttpError } from './http.js';
import { locateError } from './locate-error.js';
import { writeClass, writeSurroundings } from './starting-files.js';

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>scene-elements</title>
<link rel="icon" href="data:,">
<style>
  html { color-scheme: light dark; }
  body { display: flex; flex-direction: column; height: 100dvh; margin: 0; }
  scene-editor { flex: 1; height: auto; min-height: 0; border: 0; border-radius: 0; }
</style>
<script type="module" src="${API}page.js"></script>
`;

export interface Exchange {
  readonly game: Game;
  readonly pageScript: string;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
}

function send({ response }: Exchange, type: string, body: string | undefined): void {
  if (body === undefined) throw new HttpError(404, "The game's code has not compiled.");
  response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body);
}

const sendJson = (exchange: Exchange, value: unknown): void =>
  send(exchange, 'application/json', JSON.stringify(value));

/** The named members of a request's JSON. */
async function texts<Key extends string>(
  { request }: Exchange,
  ...keys: Key[]
): Promise<Record<Key, string>> {
  const body = (await json(request).catch(() => undefined)) as Record<Key, string> | undefined;
  const missing = keys.find((key) => typeof body?.[key] !== 'string');
  if (missing) throw new HttpError(400, `The request lacks "${missing}".`);
  return body!;
}

function streamState({ game, response }: Exchange): void {
  const tell = (state: GameState): void =>
    void response.write(`data: ${JSON.stringify(state)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.on('close', game.subscribe(tell));
  tell(game.state);
}

async function sendAsset({ game, request, response }: Exchange, path: string): Promise<void> {
  const file = await game.assets.file(path);
  const { size, ctimeMs, ino } = await stat(file);
  const etag = `"${ino}-${size}-${ctimeMs}"`;
  response.setHeader('etag', etag).setHeader('cache-control', 'no-cache');
  // An SVG or a page among the assets must not run as the editor.
  response.setHeader('content-security-policy', 'sandbox');
  if (request.headers['if-none-match'] === etag) return void response.writeHead(304).end();
  response.writeHead(200, { 'content-type': lookup(file) ?? 'application/octet-stream' });
  await pipeline(createReadStream(file), response);
}

const ROUTES: Readonly<Record<string, (exchange: Exchange) => unknown>> = {
  'GET page.js': (it) => send(it, 'text/javascript', it.pageScript),
  'GET game.js': (it) => send(it, 'text/javascript', it.game.bundle?.code),
  'GET game.js.map': (it) => send(it, 'application/json', it.game.bundle?.map),
  'GET state': streamState,
  'GET assets': async (it) => sendJson(it, await it.game.assets.list()),
  'POST compile': ({ game }) => game.compile(),

  async 'GET data.json'({ game, response }) {
    const stored = await game.project.read();
    if (!stored) throw new HttpError(404, 'There is no project file.');
    response.writeHead(200, { 'content-type': 'application/json', etag: stored.etag });
    response.end(stored.bytes);
  },
  async 'PUT data.json'({ game, request, response }) {
    const etag = await game.project.write(await buffer(request), request.headers['if-match']);
    response.setHeader('etag', etag);
  },
  async 'POST start'({ game, request }) {
    await game.project.write(await buffer(request), undefined);
    await writeSurroundings(game.folder, game.config);
  },
  async 'POST rename'(it) {
    const { from, to } = await texts(it, 'from', 'to');
    await it.game.assets.rename(from, to);
  },
  async 'POST locate'(it) {
    const { stack } = await texts(it, 'stack');
    const { bundle, state } = it.game;
    sendJson(it, { place: bundle && locateError(stack, bundle.map, state.counts.code) });
  },
  async 'POST class'(it) {
    const { kind, name } = await texts(it, 'kind', 'name');
    sendJson(it, await writeClass(it.game.folder, it.game.config, kind as ClassKind, name));
  },
};

/** Assets are beside the page, as they are in the built game, so its code finds them too. */
export async function answer(exchange: Exchange, path: string): Promise<unknown> {
  const { game, request, response } = exchange;
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  if (!path) return response.writeHead(308, { location: `${request.url!.split('?')[0]}/` }).end();
  const name = path.slice(1);
  if (!name && method === 'GET') return send(exchange, 'text/html', PAGE);
  const route = name.startsWith(API) && ROUTES[`${method} ${name.slice(API.length)}`];
  if (route) return route(exchange);
  if (method === 'GET') return sendAsset(exchange, name);
  if (method === 'PUT') return game.assets.write(name, await buffer(request));
  if (method === 'DELETE') return game.assets.remove(name);
  throw new HttpError(405, `${method} is not understood here.`);
}
