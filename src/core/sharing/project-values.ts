import { detectStyle, printJson } from '../file/text-style.js';
import { isList, type Json, type JsonObject } from '../model/json.js';
import { NumberLiterals } from '../model/number-literals.js';
import type { Cutting } from './cell-values.js';
import { fitsFile } from './own-form.js';

// The values of a project that are no records, by their ids in the project's tree.
export const SETTINGS = 'settings';
export const STYLE = 'style';
export const FORMER_NAMES = 'formerNames';

export const PROJECT_CUTTING: Cutting = { isImplied: () => false, isJoint: () => true };

/** Without whatever would keep the file from opening. */
export function readSettings(stored: JsonObject): JsonObject {
  const settings = new Map<string, Json>(Object.entries(stored));
  for (const [key, value] of settings) {
    const mustBeList = ['systems', 'globalOptions', 'templates'].includes(key) && value !== null;
    // Records have trees of their own, so their lists are empty here.
    const holdsRecords = key === 'templates' && isList(value);
    if (holdsRecords || (mustBeList && !isList(value))) settings.set(key, []);
    else if (!fitsFile(value)) settings.delete(key);
  }
  return Object.fromEntries(settings.set('scenes', []));
}

export function styleOf(source: string): JsonObject {
  const { lead, trail, newline = null, indent } = detectStyle(source, new NumberLiterals());
  return { lead, trail, newline, indent };
}

/** A text with nothing in it but the style, for saving to follow. */
export function sourceIn({ lead, trail, newline, indent }: JsonObject): string {
  const matching = (value: Json | undefined, pattern: RegExp): string =>
    typeof value === 'string' && pattern.test(value) ? value : '';
  const style = {
    lead: matching(lead, /^\uFEFF?[ \t\r\n]*$/),
    trail: matching(trail, /^[ \t\r\n]*$/),
    newline: matching(newline, /^(\r\n|\n|\r)$/) || undefined,
    indent: matching(indent, /^[ \t]*$/),
    numbers: new NumberLiterals(),
  };
  return style.lead + printJson({ scenes: [] }, style) + style.trail;
}
