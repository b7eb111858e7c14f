import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { TargetSet } from '../../core/editor/target-set.js';
import type { Point } from '../../core/resolve/matrix.js';
import { openActionMenu } from '../shared/actions/controls.js';
import { watchLongPress } from '../shared/long-press.js';
import { toggleMark } from '../shared/selection-actions.js';
import { runShortcut } from '../shared/shortcuts.js';
import { SCENES, targetOf } from './forest.js';
import { rootOf, type Row } from './outline.js';
import { TreeDrag } from './tree-drag.js';
import { treeKeys } from './tree-keys.js';
import { renderRow } from './tree-row.js';
import type { TreeState } from './tree-state.js';

/** Lines rendered beyond each edge, so that scrolling shows no gap. */
const OVERSCAN = 4;

/** Renders the rows of a `TreeState` that are in view, and hears the pointer on them. */
export class TreeView {
  readonly #onKey: (event: KeyboardEvent) => void;
  readonly #drag: TreeDrag;
  /** As last rendered: a running world moves on, and a click means the row that was seen. */
  #rows = new Map<number, Row>();

  constructor(readonly state: TreeState) {
    this.#onKey = treeKeys(state);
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
    const pinned = state.top === SCENES ? rootOf(outline.rowAt(firstLine)) : undefined;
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

    const onDragOver = this.#onRow((event: DragEvent, row) => drag.over(event, row));

    return html`<div
      ${ref(window.attach)}
      class="list ${isPalette ? 'palette' : ''}"
      part="list"
      role=${isPalette ? 'listbox' : 'tree'}
      tabindex="0"
      aria-label=${label}
      aria-multiselectable="true"
      aria-activedescendant=${active ? `row-${active.index}` : nothing}
      @scroll=${(event: Event) => window.onScroll(event.currentTarget as Element)}
      @keydown=${this.#onRow(this.#onKeyDown)}
      @click=${this.#onRow(this.#onClick)}
      @dblclick=${this.#onRow(this.#onDoubleClick)}
      @contextmenu=${this.#onRow(this.#onContextMenu)}
      @pointerdown=${this.#onRow((event: PointerEvent, row) =>
        watchLongPress(event, (at) => this.#openMenu(row, at)),
      )}
      @dragstart=${this.#onRow((event: DragEvent, row) => row && drag.start(event, row))}
      @dragenter=${onDragOver}
      @dragover=${onDragOver}
      @dragleave=${(event: DragEvent) =>
        (event.currentTarget as Node).contains(event.relatedTarget as Node) || drag.show(undefined)}
      @drop=${(event: DragEvent) => drag.release(event)}
    >
      <div class="rows" .style=${`height:${window.extent}px`}>
        ${repeat(this.#rows.values(), slotOf, (row) =>
          renderRow(
            state,
            row,
            row.index === active?.index,
            row.index === pinned?.index,
            row.index === drag.drop?.row.index ? drag.drop.zone : nothing,
          ),
        )}
      </div>
    </div>`;
  }

  /** A listener that gets the row under the event, and leaves a field's events to the field. */
  #onRow<Type extends Event>(
    listener: (event: Type, row: Row | undefined) => void,
  ): (event: Type) => void {
    return (event) => {
      const target = event.target as Element;
      if (target instanceof HTMLInputElement) return;
      listener(event, this.#rows.get(Number(target.closest?.('.node')?.id.slice(4))));
    };
  }

  /** The menu of a row, or of the space below the rows. */
  #openMenu(row: Row | undefined, anchor: Point): void {
    const { state } = this;
    const { panel } = state;
    if (!row) {
      state.selectedScene = undefined;
      this.#deselect();
    } else if (!state.isSelected(row)) state.choose(row);
    const label = row ? state.nameOf(row) : panel.t('explorer.add');
    openActionMenu(panel, 'explorer-menu', anchor, label);
  }

  #deselect(): void {
    const { state } = this;
    state.selectedFolder = undefined;
    state.editor.select([]);
    state.panel.requestUpdate();
  }

  #openMenuByKey(event: Event): void {
    const list = event.currentTarget as Element;
    const { top, bottom } = list.getBoundingClientRect();
    const box = list.querySelector('.active')!.getBoundingClientRect();
    this.#openMenu(this.state.active, {
      x: box.left + 24,
      y: Math.max(top, Math.min(box.bottom, bottom)),
    });
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    runShortcut(event, { 'Shift+F10': () => this.#openMenuByKey(event) });
    this.#onKey(event);
  };

  readonly #onContextMenu = (event: MouseEvent, row: Row | undefined): void => {
    event.preventDefault();
    const isPointed = event.button === 2 || (event as PointerEvent).pointerType === 'touch';
    if (row || isPointed) this.#openMenu(row, { x: event.x, y: event.y });
    else this.#openMenuByKey(event);
  };

  readonly #onClick = (event: MouseEvent, row: Row | undefined): void => {
    const { state } = this;
    const { editor } = state;
    const action = actionOf(event);
    if (!row) return this.#deselect();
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

  readonly #onDoubleClick = (event: MouseEvent, row: Row | undefined): void => {
    const { state } = this;
    const action = actionOf(event);
    if (!row || (action && action !== 'activate')) return;
    if (action || row.tree === null || !state.editable) state.activate(row);
    else state.rename(row);
  };
}

function actionOf({ target }: Event): string | undefined {
  return (target as Element).closest<HTMLElement>('[data-action]')?.dataset.action;
}
