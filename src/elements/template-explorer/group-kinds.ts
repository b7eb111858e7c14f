import type { IconNode } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import type { NodeRecord } from '../../core/model/record.js';
import { targetOf, type Item } from './forest.js';

/** A kind of actor that the explorer shows as one row: selecting its children does not unfold it. */
export interface GroupKind {
  readonly id: string;
  /** Text, or a key of the string table. */
  readonly label: string;
  /** SVG elements in a square of 24, as lucide has them. */
  readonly icon: IconNode;
  matches(record: NodeRecord): boolean;
}

declare module '../../core/extensions/extension.js' {
  interface Contributions {
    groups: GroupKind;
  }
}

export function groupKindOf(editor: Editor, item: Item): GroupKind | undefined {
  const target = targetOf(item);
  const record = target && editor.project.get(target);
  return (
    record && [...editor.registry('groups').items.values()].find((kind) => kind.matches(record))
  );
}
