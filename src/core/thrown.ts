import type { Message } from './messages/format.js';
import { ProjectError } from './project-error.js';

/** The text of anything that was thrown. `String` would itself throw on some values. */
export function causeText(thrown: unknown): string {
  try {
    if (typeof thrown !== 'object' || !thrown) return String(thrown);
    const { message, toString } = thrown as Partial<Error>;
    if (message && typeof message === 'string') return message;
    const isPlainData = !toString || toString === Object.prototype.toString;
    return isPlainData ? JSON.stringify(thrown) : String(thrown);
  } catch {
    return '[object Object]';
  }
}

/** The same for a notice or a message's parameter, where a `ProjectError` can be translated. */
export function describeCause(thrown: unknown): Message | string {
  return thrown instanceof ProjectError ? thrown : causeText(thrown);
}

/** A hook that we do not wait for may be `async`, and then it fails after it has returned. */
export function onRejection(result: unknown, fail: (cause: unknown) => void): void {
  if (result instanceof Promise) result.catch(fail);
}
