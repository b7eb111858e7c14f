import { checkLimit } from '../limits.js';
import { ProjectError } from '../project-error.js';
import type { Json } from './json.js';

/** A private copy of a caller's value. Throws for what a JSON file could not give back. */
export function toStoredValue(value: unknown, depth = 0): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (Number.isFinite(value)) return (value as number) + 0;
  checkLimit('valueDepth', depth + 1);
  if (Array.isArray(value)) return Array.from(value, (item) => toStoredValue(item, depth + 1));
  const kind = Object.prototype.toString.call(value);
  if (kind !== '[object Object]') {
    const found = typeof value === 'number' ? String(value) : kind.slice(8, -1);
    throw new ProjectError('refused.notJson', { found });
  }
  return Object.fromEntries(
    Object.entries(value as object)
      .filter(([, item]) => item !== undefined)
      .map(([key, item]) => [key, toStoredValue(item, depth + 1)]),
  );
}
