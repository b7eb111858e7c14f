import { selectionShortcuts } from '../shared/selection-actions.js';
import { runShortcut, type Shortcuts } from '../shared/shortcuts.js';
import { SCENES } from './forest.js';
import type { Row } from './outline.js';
import { deleteScene, DIRECTIONS, duplicateScene, step } from './tree-actions.js';
import type { TreeState } from './tree-state.js';

const TYPE_AHEAD_MS = 700;

/** The keys of the ARIA tree pattern, and those that edit rows. */
export class TreeKeys {
  readonly #state: TreeState;
  #typed = '';
  #typedAt = -Infinity;

  constructor(state: TreeState) {
    this.#state = state;
  }

  handle(event: KeyboardEvent): void {
    const row = this.#state.active;
    if (!row) return;
    runShortcut(event, this.#shortcuts(row));
    if (event.defaultPrevented || event.altKey || !this.#navigate(event, row)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #shortcuts(row: Row): Shortcuts {
    const state = this.#state;
    const { editor, panel } = state;
    const edit = (action: () => unknown) => (): void => {
      if (state.editable) panel.attempt(action);
    };
    const remove = edit(() => deleteScene(state, row.id));
    const sceneKeys = row.tree === SCENES &&
      state.isSelected(row) && {
        Delete: remove,
        Backspace: remove,
        '$mod+Backspace': remove,
        '$mod+d': edit(() => duplicateScene(state, row.id)),
      };
    return {
      ...(state.holdsSelection && selectionShortcuts(panel)),
      ...sceneKeys,
      ...Object.fromEntries(
        DIRECTIONS.map((way) => [`Alt+Arrow${way}`, edit(() => step(state, way))]),
      ),
      F2: () => state.rename(row),
      Enter: () => panel.attempt(() => state.activate(row)),
      '$mod+a': () => state.selectAll(),
      Escape: () => editor.selection.size > 0 && editor.select([]),
    };
  }

  /** Returns whether the key was one of the tree's. */
  #navigate(event: KeyboardEvent, row: Row): boolean {
    const state = this.#state;
    const { outline, columns, isPalette } = state;
    const { key, shiftKey } = event;
    const hasModifier = event.ctrlKey || event.metaKey;
    const isTyping = event.timeStamp - this.#typedAt < TYPE_AHEAD_MS;
    const go = (index: number): true => {
      const next = outline.rowAt(Math.max(0, Math.min(index, outline.size - 1)))!;
      this.#typedAt = -Infinity;
      if (hasModifier && !shiftKey) state.focus(next);
      else state.choose(next, { extends: shiftKey, toggles: hasModifier });
      return true;
    };
    const page = columns * Math.max(1, Math.floor(state.window.height / state.rowHeight) - 1);
    const hasChildren = outline.forest.children(row).length > 0;
    const isOpen = hasChildren && outline.isOpen(row);

    if (key === 'ArrowDown') return go(row.index + columns);
    if (key === 'ArrowUp') return go(row.index - columns);
    if (key === 'PageDown') return go(row.index + page);
    if (key === 'PageUp') return go(row.index - page);
    if (key === 'Home') return go(0);
    if (key === 'End') return go(Infinity);
    if (key === 'ArrowRight') {
      if (isOpen || isPalette) return go(row.index + 1);
      if (hasChildren) state.setOpen(row, true);
    } else if (key === 'ArrowLeft') {
      if (isPalette) return go(row.index - 1);
      if (isOpen) state.setOpen(row, false);
      else if (row.parent) go(row.parent.index);
    } else if (key === ' ' && !isTyping) {
      state.choose(row, { extends: shiftKey, toggles: !shiftKey });
    } else if (key === '*') {
      for (const { id } of outline.forest.children(row.parent)) {
        const sibling = { tree: row.tree, id };
        if (outline.forest.children(sibling).length) state.setOpen(sibling, true);
      }
    } else if (key.length === 1 && key !== '?' && !hasModifier) {
      this.#typedAt = event.timeStamp;
      this.#typeAhead((isTyping ? this.#typed : '') + key.toLowerCase(), row);
    } else {
      return false;
    }
    return true;
  }

  #typeAhead(typed: string, from: Row): void {
    const state = this.#state;
    const { outline } = state;
    this.#typed = typed;
    // One letter, however often it is typed, goes on to the next row that starts with it.
    const isOneLetter = new Set(typed).size === 1;
    const prefix = isOneLetter ? typed[0]! : typed;
    for (let i = 0; i < outline.size; i++) {
      const row = outline.rowAt((from.index + i + Number(isOneLetter)) % outline.size)!;
      if (state.nameOf(row).toLowerCase().startsWith(prefix)) return state.choose(row);
    }
  }
}
