import { FileError } from '../shared/files/file-error.js';
import { checkResponse } from '../shared/files/read-text.js';
import type { NewerCopy } from '../shared/files/saver.js';
import type { ServerCopy } from './server-copy.js';

const PRECONDITION_FAILED = 412;

export interface SaveDetail {
  /** The file's text. */
  readonly text: string;
  /** The ETag of the version that this text follows, to send as `If-Match`. Empty if the server gave none. */
  readonly etag: string;
  /** For `editor.markSaved`, after `preventDefault` without `waitUntil`. */
  readonly revision: number;
  /**
   * Cancels the event, and counts the project as saved once `stored` resolves. If it rejects, or
   * gives a `Response` that is not ok or was led to another page, the user is told and the project
   * stays unsaved. After a 412, the server's version is merged and `save` fires again.
   */
  waitUntil(stored: Promise<unknown>): void;
}

/** Whether the server now gives this text at `src`. Undefined when the project has no `src`. */
export type StoredCheck = (text: string) => Promise<boolean | undefined>;

/**
 * A server redirects after it has stored a post, and also to its sign-in page, and both end in a
 * 200. So a redirect counts only with some other sign that the text arrived.
 */
async function confirm(response: Response, text: string, isStored: StoredCheck): Promise<void> {
  if (response.type === 'opaqueredirect') throw new FileError('save.redirectedAway');
  checkResponse(response);
  if (!response.redirected || response.headers.get('content-type')?.includes('json')) return;
  const { origin, pathname } = new URL(response.url);
  const url = origin + pathname;
  const isBackAtPage = url === location.origin + location.pathname;
  if (!((await isStored(text)) ?? isBackAtPage)) throw new FileError('save.redirected', { url });
}

/**
 * Fires `save`. Undefined when the page leaves the saving to us, and otherwise resolves to whether
 * the page stored the text.
 */
export function offerSave(
  target: EventTarget,
  text: string,
  revision: number,
  isStored: StoredCheck,
  server: ServerCopy,
): Promise<boolean | NewerCopy> | undefined {
  const promises: Promise<unknown>[] = [];
  const waitUntil = (stored: Promise<unknown>): void => {
    if (!event.eventPhase) {
      throw new Error('Call waitUntil before the save listener awaits anything.');
    }
    event.preventDefault();
    promises.push(stored);
  };
  const event = new CustomEvent<SaveDetail>('save', {
    detail: { text, etag: server.etag ?? '', revision, waitUntil },
    bubbles: true,
    composed: true,
    cancelable: true,
  });
  if (target.dispatchEvent(event)) return undefined;
  return Promise.all(promises).then(async (results) => {
    for (const result of results) {
      if (!(result instanceof Response)) continue;
      const newer = result.status === PRECONDITION_FAILED && (await server.latest(result));
      if (newer) return { text: newer.text, adopt: () => server.adopt(newer) };
      await confirm(result, text, isStored);
      // After a redirect, the tag is another page's. An old one only costs the next save a second try.
      if (!result.redirected) server.etag = result.headers.get('etag') ?? server.etag;
    }
    return results.length > 0;
  });
}
