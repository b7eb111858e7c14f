import { TargetSet } from '../../core/editor/target-set.js';
import { openMenu } from '../shared/menu.js';
import { TEMPLATE_DRAG_TYPE, TemplateDrag } from '../shared/template-drag.js';
import { folderName, isInFolder } from '../shared/template-folders.js';
import { FOLDERS, keyOf, SCENES, targetOf, type Item } from './forest.js';
import { rootOf, type Row } from './outline.js';
import { moveTo, nest, sibling } from './tree-edits.js';
import type { TreeState } from './tree-state.js';

const ROW_DRAG_TYPE = 'application/x-scene-row';
const OPEN_AFTER_MS = 700;

export interface Drop {
  readonly row: Row;
  readonly zone: 'before' | 'inside' | 'after';
}

/** A folder goes into the folder that the row is or is in, and else to the top. */
function folderDrop(path: string, row: Row): Drop | undefined {
  let at = row;
  while (at.tree !== FOLDERS && at.parent) at = at.parent;
  if (at.tree !== FOLDERS) return { row: at, zone: 'before' };
  return isInFolder(at.id, path) ? undefined : { row: at, zone: 'inside' };
}

/** Dragging rows within the list, and templates out of it. */
export class TreeDrag {
  drop: Drop | undefined;
  readonly #state: TreeState;
  #source: Item | undefined;
  #targets = TargetSet.empty;
  #enteredAt = 0;

  constructor(state: TreeState) {
    this.#state = state;
  }

  /** It does not select, so that a template can be dropped on what is selected elsewhere. */
  start(event: DragEvent, row: Row): void {
    const state = this.#state;
    const { editor } = state;
    const target = targetOf(row);
    const isSelected = state.isSelected(row) && state.holdsSelection;
    this.#source = row;
    this.#targets = isSelected ? editor.selection : new TargetSet(target ? [target] : []);
    // The row may scroll out of the page, from where its events no longer reach the list.
    event.target!.addEventListener('dragend', () => this.#end(), { once: true });
    const data = event.dataTransfer!;
    data.effectAllowed = 'copyMove';
    data.setData(row.tree === null ? TEMPLATE_DRAG_TYPE : ROW_DRAG_TYPE, row.id);
    if (row.tree === null) editor.service(TemplateDrag).templateId = row.id;
  }

  #end(): void {
    this.#source = this.#state.editor.service(TemplateDrag).templateId = undefined;
    this.show(undefined);
  }

  show(drop: Drop | undefined): void {
    const old = this.drop;
    this.drop = drop;
    if (drop?.zone === old?.zone && keyOf(drop?.row) === keyOf(old?.row)) return;
    this.#enteredAt = performance.now();
    this.#state.panel.requestUpdate();
  }

  /** No row means the space below them all. */
  over(event: DragEvent, row: Row | undefined): void {
    const state = this.#state;
    const box = (event.target as Element).closest?.('.node')?.getBoundingClientRect();
    const drop = state.editable
      ? this.#dropAt(row, box ? (event.y - box.top) / box.height : 1)
      : undefined;
    this.show(drop);
    if (!drop) return;
    event.preventDefault();
    event.dataTransfer!.dropEffect = 'move';
    if (drop.zone === 'inside' && performance.now() - this.#enteredAt > OPEN_AFTER_MS) {
      state.setOpen(drop.row, true);
    }
  }

  release(event: DragEvent): void {
    const { drop } = this;
    if (!drop) return;
    event.preventDefault();
    this.#state.panel.attempt(() => this.#apply(drop, event));
    this.#end();
  }

  /** `fraction` is how far down the row the pointer is. */
  #dropAt(row: Row | undefined, fraction: number): Drop | undefined {
    const state = this.#state;
    const { outline } = state;
    const source = this.#source;
    if (!source) return undefined;
    const isScene = source.tree === SCENES;
    const isOrdered = !state.matches && !state.isPalette;
    if (source.tree === FOLDERS && row) return folderDrop(source.id, row);
    if (!row || isScene) {
      const root = rootOf(row ?? outline.rowAt(outline.size - 1));
      if (!root || !isOrdered) return undefined;
      if (root.tree === SCENES && !isScene) return { row: root, zone: 'inside' };
      return { row: root, zone: root === row && fraction < 0.5 ? 'before' : 'after' };
    }
    for (let at: Row | undefined = row; at; at = at.parent) {
      if (typeof at.tree !== 'symbol' && this.#targets.idsIn(at.tree).has(at.id)) return undefined;
    }
    if (!isOrdered || typeof row.tree === 'symbol' || Math.abs(fraction - 0.5) < 0.25) {
      return { row, zone: 'inside' };
    }
    // Just under an open row is just before its first child.
    const next = outline.rowAt(row.index + 1);
    if (fraction > 0.5 && next && next.level > row.level) return { row: next, zone: 'before' };
    return { row, zone: fraction < 0.5 ? 'before' : 'after' };
  }

  #apply({ row, zone }: Drop, event: DragEvent): void {
    const state = this.#state;
    const { panel } = state;
    const source = this.#source!;
    const { targets } = this.#targets;
    const isInside = zone === 'inside';
    if (source.tree === FOLDERS) {
      return state.moveFolder(source.id, `${isInside ? row.id : ''}/${folderName(source.id)}`);
    }
    const before = isInside ? undefined : sibling(state, row, zone === 'after' ? 1 : 0);
    const move = (): void => moveTo(state, source, targets, isInside ? row : row.parent, before);
    if (row.tree !== null || !isInside) return move();
    // Only the user knows which of the two was meant.
    const name = state.nameOf(row);
    openMenu(panel, event, name, [
      [
        { label: panel.t('explorer.dropNest', { name }), run: () => nest(state, targets, row.id) },
        { label: panel.t('explorer.dropMove', { name }), run: move },
      ],
    ]);
  }
}
