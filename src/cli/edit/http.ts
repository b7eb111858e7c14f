import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** A request that is turned down. The page shows the message. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const LOOPBACK = '127.0.0.1';

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Throws unless the request is from the editor's own page, and returns its path after the token.
 * The token is in the path since images need it too, and a cookie would go to every local port.
 */
export function admit(
  { headers, method, socket, url = '' }: IncomingMessage,
  token: string,
): string {
  // Another site can point a name of its own at this machine.
  const hosts = [LOOPBACK, 'localhost'].map(
    (name) => new URL(`http://${name}:${socket.localPort}`),
  );
  const own = hosts.find(({ host }) => host === headers.host);
  if (!own) throw new HttpError(403, 'The editor answers only at its own address.');

  const isRead = method === 'GET' || method === 'HEAD';
  const isForeign = headers.origin === undefined ? !isRead : headers.origin !== own.origin;
  const site = headers['sec-fetch-site'] ?? 'none';
  // A link to the editor may be anywhere, such as in a terminal that is itself a web page.
  const isEmbedded =
    site !== 'none' && site !== 'same-origin' && headers['sec-fetch-dest'] !== 'document';
  if (isForeign || isEmbedded) throw new HttpError(403, 'The editor answers only its own page.');

  const [, given = '', path = ''] = /^\/([^/?]*)([^?]*)/.exec(url) ?? [];
  if (!isSame(given, token)) {
    throw new HttpError(403, 'Open the address that scene-elements printed when it last started.');
  }
  try {
    return decodeURIComponent(path);
  } catch {
    throw new HttpError(400, 'The address is malformed.');
  }
}
