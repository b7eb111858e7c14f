import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CliError } from '../shared/command.js';
import { compilePage } from './compile.js';
import { OutsideError } from './game-folder.js';
import type { Game } from './game.js';
import { admit, HttpError, LOOPBACK } from './http.js';
import { answer } from './routes.js';

/** Browsers keep drafts and preferences by port, so it is the same each time if it can be. */
const USUAL_PORT = 7420;

const HEADERS = new Map([
  ['cache-control', 'no-store'],
  ['content-security-policy', "frame-ancestors 'none'"],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  // The address holds the token.
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

function refuse(response: ServerResponse, error: Error): void {
  if (response.headersSent) return void response.destroy();
  const status =
    error instanceof HttpError ? error.status : error instanceof OutsideError ? 403 : 500;
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(error.message);
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), 'listening');
  } catch (cause) {
    if (port === undefined) return listen(server, 0);
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const reason = isTaken ? 'is in use' : `cannot be used (${(cause as Error).message})`;
    throw new CliError(`Port ${port} ${reason}. Choose another with --port.`, { cause });
  }
}

/** Serves the editor on a game, to this machine alone. */
export async function serve(game: Game, port?: number): Promise<{ url: string; close(): void }> {
  const token = randomBytes(18).toString('hex');
  const pageScript = await compilePage();
  const server = createServer(async (request, response) => {
    response.setHeaders(HEADERS);
    try {
      await answer({ game, pageScript, request, response }, admit(request, token));
      if (!response.headersSent) response.writeHead(204).end();
    } catch (error) {
      refuse(response, error as Error);
    }
  });
  await listen(server, port);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    close: () => server.close().closeAllConnections(),
  };
}
