import type { AsRead, Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { completeLayout, type NodeRecord } from '../model/record.js';
import { Frames, type ListLayout } from './frames.js';
import { ACTOR, SCENE, TEMPLATE, type RecordKeys } from './record-keys.js';
import { findSpots, SpotList, type RootSpot, type Spot } from './source-spots.js';
import { BlockCutter, TextBlocks } from './text-blocks.js';
import { TextBuilder } from './text-builder.js';
import { detectStyle, type Margin, type TextStyle } from './text-style.js';

/** What is worked out once for a source, and serves every version of its project. */
interface Prepared {
  readonly style: TextStyle;
  readonly root: RootSpot;
  readonly frames: Frames;
  /** Whether an actor of the source has null for one of its lists. */
  readonly hasNullList: boolean;
}

const prepared = new WeakMap<AsRead, Prepared>();

function hasNullList({ layout: { rest } }: NodeRecord): boolean {
  return rest.children === null || rest.components === null;
}

function withLists(actor: NodeRecord): NodeRecord {
  const nulls = ['children', 'components'].filter((key) => actor.layout.rest[key] === null);
  return { ...actor, layout: completeLayout(actor.layout, nulls) };
}

function prepare({ source, asRead, numbers }: Project): Prepared {
  let known = prepared.get(asRead);
  if (known?.style.numbers !== numbers) {
    const style = detectStyle(source, numbers);
    known = {
      style,
      root: findSpots(source, asRead),
      frames: new Frames(source, style),
      hasNullList: asRead.scenes.some(({ id }) => asRead.records.get(id)!.some(hasNullList)),
    };
    prepared.set(asRead, known);
  }
  return known;
}

/** A tree that is being written. */
interface Tree {
  readonly records: RecordTree;
  readonly keys: RecordKeys;
  readonly blocks: TextBlocks | undefined;
}

/** Writes a project's text once. */
class TextWriter {
  readonly #project: Project;
  readonly #prepared: Prepared;
  readonly #mends: boolean;
  readonly #text: TextBuilder;

  /** `mends` writes an empty list where an actor has null. */
  constructor(project: Project, mends: boolean) {
    this.#project = project;
    this.#prepared = prepare(project);
    this.#mends = mends;
    this.#text = new TextBuilder(project.source);
  }

  write(): string {
    const { scenes, templates, settings, asRead } = this.#project;
    const { root, frames, style } = this.#prepared;
    const text = this.#text;
    const has = { scenes: scenes.size > 0, templates: templates.size > 0 };
    const { holes, tail } = frames.ofRoot(root, asRead.settings, settings, has);
    text.add(style.lead);
    for (const { before, key, margin } of holes) {
      const [tree, spots] =
        key === 'scenes'
          ? [this.#begin(scenes, SCENE), root.scenes]
          : [this.#begin(templates, TEMPLATE), root.templates];
      text.add(before);
      this.#list(tree, tree.records.children(null), spots ?? margin);
    }
    text.add(tail + style.trail);
    return text.slice(0, text.length);
  }

  /** A block of scenes would not hear of edits to their actors, and blocks hold only mended text. */
  #begin(records: RecordTree, keys: RecordKeys): Tree {
    const hasBlocks = this.#mends && keys !== SCENE;
    return { records, keys, blocks: hasBlocks ? TextBlocks.begin(records) : undefined };
  }

  #list(tree: Tree, records: readonly NodeRecord[], layout: ListLayout): void {
    const text = this.#text;
    const { frames } = this.#prepared;
    const old = layout instanceof SpotList ? layout : undefined;
    const cutter = tree.blocks && new BlockCutter(tree.blocks, text, records, layout);
    let next = 0;
    for (let position = 0; position < records.length;) {
      const record = records[position]!;
      const index = old?.indexOf(record, next) ?? -1;
      const spot = index < 0 ? undefined : old!.spots[index];
      if (!position && old) text.copy(old.start, old.spots[0]!.start);
      else if (position && index > 0) text.copy(spot!.gapStart, spot!.start);
      else text.add(frames.gaps(layout)[position ? 'separator' : 'opening']);

      let count = cutter?.reuse(position);
      if (!count) {
        const start = text.length;
        this.#branch(tree, record, spot ?? frames.gaps(layout).margin);
        cutter?.wrote(position, start);
        count = 1;
      }
      position += count;
      if (spot) next = index + count;
    }
    cutter?.cut();
    if (old) text.copy(old.spots.at(-1)!.end, old.end);
    else text.add(frames.gaps(layout).closing);
  }

  /** `place` is the spot of the record's first version, or the margin of one that has none. */
  #branch(tree: Tree, record: NodeRecord, place: Spot | Margin): void {
    const text = this.#text;
    const { keys } = tree;
    if (this.#mends && keys === ACTOR && hasNullList(record)) record = withLists(record);
    const inner = keys === SCENE ? this.#begin(this.#project.tree(record.id), ACTOR) : tree;
    const children = inner.records.children(keys === SCENE ? null : record.id);
    const isParent = children.length > 0;
    const spot = typeof place === 'string' ? null : place;
    const old = spot?.children;

    if (spot?.record === record && isParent === !!old) {
      if (!old) return text.copy(spot.start, spot.end);
      text.copy(spot.start, old.start);
      this.#list(inner, children, old);
      return text.copy(old.end, spot.end);
    }
    const { holes, tail } = this.#prepared.frames.ofRecord(record, keys, isParent, place);
    for (const { before, margin } of holes) {
      text.add(before);
      this.#list(inner, children, old ?? margin);
    }
    text.add(tail);
  }
}

/**
 * Copies from the source the records that are still those that were read, and prints or patches the
 * others, unless the project's last text has them. The result depends on the source and on the
 * records' values, and not on which edits led to them.
 */
export function writeText(project: Project): string {
  // dacha rejects an actor with a null list. Mending it here, not in a command, slows no edit.
  const staysAsRead =
    prepare(project).hasNullList && new TextWriter(project, false).write() === project.source;
  return staysAsRead ? project.source : new TextWriter(project, true).write();
}
