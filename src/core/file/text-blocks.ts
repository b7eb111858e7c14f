import type { RecordTree } from '../model/record-tree.js';
import type { NodeRecord } from '../model/record.js';
import type { ListLayout } from './frames.js';
import type { TextBuilder } from './text-builder.js';

/** The text of some siblings in a row, with all that is under them. */
interface Block {
  readonly records: readonly NodeRecord[];
  readonly layout: ListLayout;
  readonly text: string;
}

/** Characters. A shorter text is quickly written again, and a longer one would be for each edit in it. */
const SHORTEST_BLOCK = 16_000;
const FULL_BLOCK = 64_000;

const byTree = new WeakMap<RecordTree, TextBlocks>();

/** The blocks of one tree's last text, which its next text uses wherever they still hold. */
export class TextBlocks {
  readonly #tree: RecordTree;
  /** By their first record. */
  #last = new Map<NodeRecord, Block>();
  #kept = new Map<NodeRecord, Block>();
  /** The records whose children have been edited. */
  readonly #parentIds = new Set<string | null | undefined>();

  /** Begins the tree's next text. Only the blocks that it keeps last beyond it. */
  static begin(tree: RecordTree): TextBlocks {
    let blocks = byTree.get(tree);
    if (!blocks) byTree.set(tree, (blocks = new TextBlocks(tree)));
    blocks.#turnOver();
    return blocks;
  }

  private constructor(tree: RecordTree) {
    this.#tree = tree;
    tree.watch((before, after) => this.#parentIds.add(before?.parentId).add(after?.parentId));
  }

  /** The block that holds the siblings from `position` on, if there is one. */
  find(siblings: readonly NodeRecord[], position: number, layout: ListLayout): Block | undefined {
    const block = this.#last.get(siblings[position]!);
    if (!block || block.layout !== layout) return undefined;
    return block.records.every((record, i) => record === siblings[position + i])
      ? block
      : undefined;
  }

  keep(block: Block): void {
    this.#kept.set(block.records[0]!, block);
  }

  #turnOver(): void {
    const above = new Set<NodeRecord>();
    for (const id of this.#parentIds) {
      const parent = this.#tree.get(id);
      if (parent) for (const record of [parent, ...this.#tree.ancestors(parent)]) above.add(record);
    }
    this.#parentIds.clear();
    this.#last = this.#kept;
    this.#kept = new Map();
    for (const [first, { records }] of above.size ? this.#last : []) {
      if (records.some((record) => above.has(record))) this.#last.delete(first);
    }
  }
}

/** Cuts one list's text into blocks as it is written. */
export class BlockCutter {
  /** The siblings that have been written since the last block, and where their text is. */
  #first = 0;
  #count = 0;
  #start = 0;
  #end = 0;

  constructor(
    readonly blocks: TextBlocks,
    readonly text: TextBuilder,
    readonly siblings: readonly NodeRecord[],
    readonly layout: ListLayout,
  ) {}

  /** Writes a block of the last text that begins here, and returns how many siblings that was. */
  reuse(position: number): number {
    const block = this.blocks.find(this.siblings, position, this.layout);
    if (!block) return 0;
    this.cut();
    this.blocks.keep(block);
    this.text.add(block.text);
    return block.records.length;
  }

  /** Notes that a sibling's branch has been written, from `start` on. */
  wrote(position: number, start: number): void {
    // A long branch has blocks of its own, and no text is kept twice.
    if (this.text.length - start >= SHORTEST_BLOCK) return this.cut();
    if (!this.#count++) [this.#first, this.#start] = [position, start];
    this.#end = this.text.length;
    if (this.#end - this.#start >= FULL_BLOCK) this.cut();
  }

  cut(): void {
    if (this.#count && this.#end - this.#start >= SHORTEST_BLOCK) {
      const records = this.siblings.slice(this.#first, this.#first + this.#count);
      const text = this.text.slice(this.#start, this.#end);
      this.blocks.keep({ records, layout: this.layout, text });
    }
    this.#count = 0;
  }
}
