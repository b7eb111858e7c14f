import { colord, extend } from 'colord';
import a11y from 'colord/plugins/a11y';
import names from 'colord/plugins/names';
import type { Message } from '../../../core/index.js';
import { fieldsOf } from './read-state.js';

extend([a11y, names]);

/** How the others see this editor's user. */
export interface User {
  readonly name?: string;
  /** Hex, `rgb()`, `hsl()` or a CSS name. By default one that nobody in the room has. */
  readonly color?: string;
}

/** A user, made safe to show. */
export interface Person {
  /** A message where they gave none. */
  readonly name: string | Message;
  /** In hex. */
  readonly color: string;
  /** For text on that colour. */
  readonly ink: string;
}

const MAX_NAME = 40;

/** White text can be read on each, and none is the blue of the user's own selection. */
const PALETTE = [
  '#d6246e',
  '#2b8212',
  '#c2500a',
  '#8347d9',
  '#087f8c',
  '#92700c',
  '#b52cc4',
  '#d42a2a',
];

/** Starts at a place that depends on the id, so that people who join at once seldom collide. */
export function freeColor(id: number, taken: readonly string[] = []): string {
  const colors = PALETTE.map((_, index) => PALETTE[(id + index) % PALETTE.length]!);
  return colors.find((color) => !taken.includes(color)) ?? colors[0]!;
}

export function readPerson(id: number, user: unknown): Person {
  const { name, color } = fieldsOf(user);
  const text = typeof name === 'string' ? name.trim().slice(0, MAX_NAME) : '';
  const isColor = typeof color === 'string' && color.length < 100 && colord(color).isValid();
  const solid = colord(isColor ? color : freeColor(id)).alpha(1);
  return {
    name: text.replace(/\p{Control}/gu, ' ') || { key: 'presence.guest' },
    color: solid.toHex(),
    ink: solid.isReadable('#fff') ? '#fff' : '#000',
  };
}
