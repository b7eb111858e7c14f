import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import type { Editor } from '../../core/editor/editor.js';
import { Strings } from '../strings/strings.js';

/** Handlers by key in tinykeys' spelling. One that returns false leaves the event alone. */
export type Shortcuts = Readonly<Record<string, (event: KeyboardEvent) => unknown>>;

/** Whether the event comes from a control that takes keys as text. */
export function isTyping(event: Event): boolean {
  const target = event.composedPath()[0];
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable ||
      target.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=color])'))
  );
}

/** Whether the key is an Enter or a Space that works the focused button, link or box. */
export function pressesControl(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0];
  if ((event.key !== 'Enter' && event.key !== ' ') || event.ctrlKey || event.metaKey) return false;
  return target instanceof Element && target.matches('button, summary, a, input');
}

/** Safari ends a composition before it sends the Enter that confirmed it, so only 229 tells. */
export function isForInputMethod(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** False when something nearer has taken the key, or an input method is using it. */
export function isFree(event: KeyboardEvent): boolean {
  return !event.defaultPrevented && !isForInputMethod(event) && !!event.key;
}

/** The digit or Latin letter that a key stands for on a layout where it types something else. */
function latinKey({ key, code, keyCode }: KeyboardEvent): string | undefined {
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  if (digit) return digit;
  if (key === '؟') return '?';
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (!letter || /^[a-z]$/i.test(key)) return undefined;
  const isOtherScript = /[\p{L}\p{M}]/u.test(key) && !/\p{Script=Latin}/u.test(key);
  // Arabic's Shift+Z types "~" and still has Z's `keyCode`, where Dvorak's ":" has its own.
  return isOtherScript || keyCode === letter.charCodeAt(0) ? letter : undefined;
}

/**
 * The ways to read a key press, best first: as typed; without the Shift that this layout needs for
 * a digit or a sign; and by its place on the keyboard.
 */
export function readingsOf(event: KeyboardEvent): KeyboardEvent[] {
  const { ctrlKey, metaKey, altKey } = event;
  const read = (key: string, shiftKey: boolean): KeyboardEvent =>
    new KeyboardEvent('keydown', { key, shiftKey, ctrlKey, metaKey, altKey });
  const isSign = (key: string): boolean => /^[\p{N}\p{P}\p{S}]$/u.test(key);
  const latin = latinKey(event);
  const readings = [event];
  if (event.shiftKey && isSign(event.key)) readings.push(read(event.key, false));
  if (latin) readings.push(read(latin, event.shiftKey && latin !== '?'));
  return readings;
}

export function matchesKeys(reading: KeyboardEvent, keys: string): boolean {
  return matchKeyBindingPress(reading, parseKeybinding(keys)[0]!);
}

/** For the keys that belong to one control, such as a list's arrows. All others are actions. */
export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): void {
  if (!isFree(event)) return;
  for (const reading of readingsOf(event)) {
    for (const [keys, handler] of Object.entries(shortcuts)) {
      if (matchesKeys(reading, keys) && handler(event) !== false) {
        event.preventDefault();
        event.stopPropagation();
        return;
      }
    }
  }
}

const ARROWS = { ArrowLeft: '←', ArrowUp: '↑', ArrowRight: '→', ArrowDown: '↓' };
const APPLE_NAMES = { ...ARROWS, $mod: '⌘', Shift: '⇧', Alt: '⌥' };
const OTHER_NAMES = { ...ARROWS, $mod: 'Ctrl' };

/** `$mod+Shift+z` as this platform's users write it. A string such as `key.Ctrl` renames a key. */
export function describeShortcut(keys: string, editor: Editor): string {
  const strings = editor.service(Strings);
  const isApple = /Mac|iP/.test(navigator.platform);
  const names: Record<string, string> = isApple ? APPLE_NAMES : OTHER_NAMES;
  const nameOf = (key: string): string => {
    const name =
      names[key] ?? key.replace(/^(Key|Digit)/, '').replace(/^./, (first) => first.toUpperCase());
    return strings.find(`key.${name}`) ?? name;
  };
  const parts = keys.split(/\b\+/);
  const last = parts.at(-1);
  const join = (held: string[]): string => held.map(nameOf).join(isApple ? '' : '+');
  if (parts.length > 1 && (last === 'click' || last === 'drag')) {
    return strings.format({ key: `help.${last}`, params: { key: join(parts.slice(0, -1)) } });
  }
  return join(parts);
}
