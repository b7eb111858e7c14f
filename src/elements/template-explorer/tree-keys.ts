import { childItem } from './forest.js';
import { runShortcut } from '../shared/shortcuts.js';
import type { Row } from './outline.js';
import type { TreeState } from './tree-state.js';

const TYPE_AHEAD_MS = 700;

/** The keys of the ARIA tree pattern. Those that edit rows are actions. */
export function treeKeys(state: TreeState): (event: KeyboardEvent) => void {
  let typed = '';
  let typedAt = -Infinity;

  /** Returns whether the key was one of the tree's. */
  function navigate(event: KeyboardEvent, row: Row): boolean {
    const { outline, columns, isPalette } = state;
    const { key, shiftKey } = event;
    const hasModifier = event.ctrlKey || event.metaKey;
    const isTyping = event.timeStamp - typedAt < TYPE_AHEAD_MS;
    const go = (index: number): void => {
      const next = outline.rowAt(Math.max(0, Math.min(index, outline.size - 1)))!;
      typedAt = -Infinity;
      if (hasModifier && !shiftKey) state.focus(next);
      else state.choose(next, { extends: shiftKey, toggles: hasModifier });
    };
    const page = columns * Math.max(1, Math.floor(state.window.height / state.rowHeight) - 1);
    const hasChildren = state.hasChildren(row);
    const isOpen = hasChildren && outline.isOpen(row);

    const isMirrored = state.panel.matches(':dir(rtl)');
    const [inward, outward] = isMirrored
      ? ['ArrowLeft', 'ArrowRight']
      : ['ArrowRight', 'ArrowLeft'];

    const steps = new Map([
      ['ArrowDown', columns],
      ['ArrowUp', -columns],
      ['PageDown', page],
      ['PageUp', -page],
      ['Home', -Infinity],
      ['End', Infinity],
    ]);

    if (steps.has(key)) {
      go(row.index + steps.get(key)!);
    } else if (key === inward) {
      if (isOpen || isPalette) go(row.index + 1);
      else if (hasChildren) state.setOpen(row, true);
    } else if (key === outward) {
      if (isPalette) go(row.index - 1);
      else if (isOpen) state.setOpen(row, false);
      else if (row.parent) go(row.parent.index);
    } else if (key === ' ' && !isTyping) {
      state.choose(row, { extends: shiftKey, toggles: !shiftKey });
    } else if (key === '*') {
      for (const child of outline.forest.children(row.parent)) {
        const sibling = childItem(state.top, row.parent, child);
        if (state.hasChildren(sibling)) state.setOpen(sibling, true);
      }
    } else if (key.length === 1 && key !== '?' && !hasModifier) {
      typedAt = event.timeStamp;
      typed = (isTyping ? typed : '') + key.toLowerCase();
      typeAhead(row);
    } else {
      return false;
    }
    return true;
  }

  function typeAhead(from: Row): void {
    const { outline } = state;
    // One letter, however often it is typed, goes on to the next row that starts with it.
    const isOneLetter = new Set(typed).size === 1;
    const prefix = isOneLetter ? typed[0]! : typed;
    for (let i = 0; i < outline.size; i++) {
      const row = outline.rowAt((from.index + i + Number(isOneLetter)) % outline.size)!;
      if (state.nameOf(row).toLowerCase().startsWith(prefix)) return state.choose(row);
    }
  }

  return (event) => {
    const row = state.active;
    if (!row) return;
    runShortcut(event, { Enter: () => state.panel.attempt(() => state.activate(row)) });
    if (event.defaultPrevented || event.altKey || !navigate(event, row)) return;
    event.preventDefault();
    event.stopPropagation();
  };
}
