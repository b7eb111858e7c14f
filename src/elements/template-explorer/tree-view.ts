import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { toggleMark } from '../shared/selection-actions.js';
import { runShortcut } from '../shared/shortcuts.js';
import { SCENES, targetOf } from './forest.js';
import type { Row } from './outline.js';
import { rowContent } from './row-content.js';
import { openTreeMenu } from './tree-actions.js';
import { TreeDrag } from './tree-drag.js';
import { TreeKeys } from './tree-keys.js';
import type { TreeState } from './tree-state.js';

/** Lines rendered beyond each edge, so that scrolling shows no gap. */
const OVERSCAN = 4;
const INDENT = 14;

/** Renders the rows of a `TreeState` that are in view, and hears the pointer on them. */
export class TreeView {
  readonly #keys: TreeKeys;
  readonly #drag: TreeDrag;
  /** As last rendered: a running world moves on, and a click means the row that was seen. */
  #rows = new Map<number, Row>();

  constructor(readonly state: TreeState) {
    this.#keys = new TreeKeys(state);
    this.#drag = new TreeDrag(state);
  }

  render(label: string): unknown {
    const { state } = this;
    const { outline, window, columns, rowHeight, active, wanted, isPalette } = state;
    const drag = this.#drag;
    window.setLength(Math.ceil(outline.size / columns) * rowHeight);
    if (wanted && window.height) {
      const top = Math.floor(outline.indexOf(wanted) / columns) * rowHeight;
      // The row of the scene stays pinned over its actors.
      const pinned = typeof wanted.tree === 'string' ? rowHeight : 0;
      if (top >= 0) window.show(top - pinned, top + rowHeight);
      state.wanted = undefined;
    }
    const firstLine = Math.floor(window.offset / rowHeight);
    const first = (firstLine - OVERSCAN) * columns;
    const count = (Math.ceil(window.height / rowHeight) + 1 + 2 * OVERSCAN) * columns;
    let pinned = state.top === SCENES ? outline.rowAt(firstLine) : undefined;
    while (pinned?.parent) pinned = pinned.parent;
    const rows = Array.from({ length: count }, (_, i) => outline.rowAt(first + i))
      .concat(pinned, active)
      .filter((row) => !!row)
      .sort((a, b) => a.index - b.index);
    this.#rows = new Map(rows.map((row) => [row.index, row]));
    // A row that scrolls in takes over the element of one that scrolled out.
    const slotOf = (row: Row): number | string => {
      if (state.isRenaming(row)) return 'renaming';
      if (row.index === pinned?.index) return 'pinned';
      return row.index < first || row.index >= first + count ? 'active' : row.index % count;
    };

    return html`<div
      class="list ${isPalette ? 'palette' : ''}"
      part="list"
      role=${isPalette ? 'listbox' : 'tree'}
      tabindex="0"
      aria-label=${label}
      aria-multiselectable="true"
      aria-activedescendant=${active ? `row-${active.index}` : nothing}
      ${ref(window.attach)}
      @scroll=${window.onScroll}
      @keydown=${this.#onKeyDown}
      @click=${this.#onClick}
      @dblclick=${this.#onDoubleClick}
      @contextmenu=${this.#onContextMenu}
      @dragstart=${(event: DragEvent) => {
        const row = this.#rowOf(event);
        if (row && !isInField(event)) drag.start(event, row);
      }}
      @dragenter=${this.#onDragOver}
      @dragover=${this.#onDragOver}
      @dragleave=${(event: DragEvent) =>
        (event.currentTarget as Node).contains(event.relatedTarget as Node) || drag.show(undefined)}
      @drop=${(event: DragEvent) => drag.release(event)}
    >
      <div class="rows" .style=${`height:${window.extent}px`}>
        ${repeat(this.#rows.values(), slotOf, (row) =>
          this.#renderRow(row, row.index === active?.index, row.index === pinned?.index),
        )}
      </div>
    </div>`;
  }

  #renderRow(row: Row, isActive: boolean, isPinned: boolean): unknown {
    const { state } = this;
    const { editor, outline, columns, isPalette } = state;
    const { sceneId, templateId } = editor.view.state;
    const hasChildren = outline.forest.children(row).length > 0;
    const { kind, name, description, isFaded, content } = rowContent(state, row, hasChildren);
    const isSelected = state.isSelected(row);
    const isShown =
      row.tree === SCENES ? row.id === sceneId : row.tree === null && row.id === templateId;
    const { drop } = this.#drag;
    const top = isPinned
      ? 0
      : state.window.place(Math.floor(row.index / columns) * state.rowHeight);
    const indent = Math.min((row.level - 1) * INDENT, state.window.width / 2);
    const across = isPalette
      ? `left:${((row.index % columns) * 100) / columns}%;width:${100 / columns}%`
      : `--_indent:${indent}px`;
    const classes = [isActive && 'active', isPinned && 'pinned', isFaded && 'faded'];
    return html`<div
      id="row-${row.index}"
      class="node ${kind} ${classes.filter(Boolean).join(' ')}"
      part="row${isSelected ? ' selected-row' : ''}"
      role=${isPalette ? 'option' : 'treeitem'}
      aria-label=${name}
      aria-description=${description}
      aria-level=${isPalette ? nothing : row.level}
      aria-posinset=${row.position + 1}
      aria-setsize=${row.siblings}
      aria-expanded=${hasChildren ? outline.isOpen(row) : nothing}
      aria-selected=${isSelected}
      aria-current=${isShown || nothing}
      data-drop=${drop?.row.index === row.index ? drop.zone : nothing}
      draggable=${editor.editable && !state.isRenaming(row)}
      .style=${`top:${top}px;${across}`}
    >
      ${content}
    </div>`;
  }

  #rowOf({ target }: Event): Row | undefined {
    return this.#rows.get(Number((target as Element).closest?.('.node')?.id.slice(4)));
  }

  #openMenuByKey(list: Element): void {
    const { active } = this.state;
    const element = list.querySelector('.active')!;
    const { top, bottom } = list.getBoundingClientRect();
    const box = element.getBoundingClientRect();
    openTreeMenu(this.state, active, {
      x: box.left + 24,
      y: Math.max(top, Math.min(box.bottom, bottom)),
    });
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    if (isInField(event)) return;
    const openMenu = (): void => this.#openMenuByKey(event.currentTarget as Element);
    runShortcut(event, { 'Shift+F10': openMenu });
    this.#keys.handle(event);
  };

  readonly #onContextMenu = (event: MouseEvent): void => {
    if (isInField(event)) return;
    event.preventDefault();
    const row = this.#rowOf(event);
    if (row || event.button === 2) openTreeMenu(this.state, row, { x: event.x, y: event.y });
    else this.#openMenuByKey(event.currentTarget as Element);
  };

  readonly #onClick = (event: MouseEvent): void => {
    const { state } = this;
    const { editor } = state;
    const row = this.#rowOf(event);
    const action = actionOf(event);
    if (isInField(event)) return;
    if (!row) return editor.select([]);
    if (action === 'fold') {
      const isOpen = state.outline.isOpen(row);
      state.setOpen(row, !isOpen);
      if (isOpen) state.focus(row);
    } else if (action === 'locked' || action === 'hidden') {
      const targets = state.isSelected(row) ? editor.selection : new TargetSet([targetOf(row)!]);
      toggleMark(editor, action, targets);
    } else {
      state.choose(row, { toggles: event.ctrlKey || event.metaKey, extends: event.shiftKey });
      if (row.tree === SCENES && !event.shiftKey) state.activate(row);
      if (state.isPalette && state.mayPlace) editor.view.set({ tool: 'template', placing: row.id });
    }
  };

  readonly #onDoubleClick = (event: MouseEvent): void => {
    const { state } = this;
    const row = this.#rowOf(event);
    const action = actionOf(event);
    if (!row || isInField(event) || (action && action !== 'activate')) return;
    if (action || row.tree === null || !state.editable) state.activate(row);
    else state.rename(row);
  };

  readonly #onDragOver = (event: DragEvent): void => {
    const box = (event.target as Element).closest?.('.node')?.getBoundingClientRect();
    this.#drag.over(event, this.#rowOf(event), box ? (event.y - box.top) / box.height : 1);
  };
}

function isInField(event: Event): boolean {
  return event.target instanceof HTMLInputElement;
}

function actionOf({ target }: Event): string | undefined {
  return (target as Element).closest<HTMLElement>('[data-action]')?.dataset.action;
}
