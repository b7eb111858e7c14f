import type { Config, Json, JsonObject, NodeRecord } from '../../../core/index.js';

// A file may hold anything under our keys, so all that is read from it passes through these.

export function objectOf(value: Json | undefined): JsonObject | undefined {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? (value as JsonObject) : undefined;
}

export function listOf(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? (value as Json[]) : [];
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

export function numberOf(value: Json | undefined, fallback = 0): number {
  return typeof value === 'number' ? value : fallback;
}

export function sizeOf(value: Json | undefined): number | undefined {
  return typeof value === 'number' && value > 0 ? value : undefined;
}

/** The members that are objects, each read by `read`. */
export function membersOf<Member>(
  value: Json | undefined,
  read: (member: JsonObject, key: string) => Member,
): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const [key, item] of Object.entries(objectOf(value) ?? {})) {
    const member = objectOf(item);
    if (member) members.set(key, read(member, key));
  }
  return members;
}

/** A component as the record itself stores it. */
export function ownConfig(record: NodeRecord | undefined, name: string): Config | undefined {
  return objectOf(record?.components.findLast((entry) => entry.name === name)?.config);
}
