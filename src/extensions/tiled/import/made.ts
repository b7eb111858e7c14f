import type { Config, Json, JsonObject } from '../../../core/index.js';

type Components = Readonly<Record<string, Config>>;

/** Without the members that are undefined. */
export function definedOnly(members: Readonly<Record<string, Json | undefined>>): JsonObject {
  const entries = Object.entries(members).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as JsonObject;
}

/** Later fields cover earlier ones. */
export function joinComponents(...parts: Components[]): Record<string, Config> {
  const joined: Record<string, Config> = {};
  for (const [name, fields] of parts.flatMap((part) => Object.entries(part))) {
    joined[name] = { ...joined[name], ...fields };
  }
  return joined;
}
