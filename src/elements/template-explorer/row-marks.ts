import type { Editor } from '../../core/editor/editor.js';
import type { Message } from '../../core/messages/format.js';
import type { Target } from '../../core/model/target.js';
import { SCENES, targetOf, type Item } from './forest.js';

/** A dot at the end of a row of the explorer. */
export interface RowMark {
  /** Its tooltip, which screen readers also say. */
  readonly label: Message;
  /** A CSS colour. */
  readonly color: string;
}

/** Gives marks to the rows of actors, templates and scenes. */
export interface RowMarker {
  readonly id: string;
  /** Asked for each row on screen, whenever the explorer renders. */
  marksOf(row: Target | { scene: string }): readonly RowMark[];
}

declare module '../../core/extensions/extension.js' {
  interface Contributions {
    rowMarkers: RowMarker;
  }
}

export function marksOf(editor: Editor, item: Item): RowMark[] {
  const row = item.tree === SCENES ? { scene: item.id } : targetOf(item);
  if (!row) return [];
  return [...editor.registry('rowMarkers').items.values()].flatMap((it) => it.marksOf(row));
}
