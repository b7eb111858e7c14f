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

/** Safari ends a composition before it sends the Enter that confirmed it, so only 229 tells. */
export function isForInputMethod(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Runs the handler that the key names, unless something nearer has taken the event. */
export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): void {
  if (event.defaultPrevented || isForInputMethod(event) || !event.key) return;
  for (const [keys, handler] of Object.entries(shortcuts)) {
    if (matchKeyBindingPress(event, parseKeybinding(keys)[0]!) && handler(event) !== false) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
  }
}

/** `$mod+Shift+z` as this platform's users write it. A string such as `key.Ctrl` renames a key. */
export function describeShortcut(keys: string, editor: Editor): string {
  const isApple = /Mac|iP/.test(navigator.platform);
  const names: Record<string, string> = isApple
    ? { $mod: '⌘', Shift: '⇧', Alt: '⌥' }
    : { $mod: 'Ctrl' };
  return keys
    .split(/\b\+/)
    .map((key) => {
      const name =
        names[key] ?? key.replace(/^(Key|Digit|Arrow)/, '').replace(/^./, (c) => c.toUpperCase());
      return editor.service(Strings).find(`key.${name}`) ?? name;
    })
    .join(isApple ? '' : '+');
}
