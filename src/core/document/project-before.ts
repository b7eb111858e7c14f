import { isStructural, type Change, type RecordEdit, type RecordEdits } from '../model/change.js';
import type { JsonObject } from '../model/json.js';
import type { NodeRecord } from '../model/record.js';
import { compareSiblings } from '../model/sibling-order.js';
import type { Scope } from '../model/target.js';
import { TreeReader, type ProjectReader } from '../model/tree-reader.js';

type ByTemplate = Map<string | undefined, NodeRecord[]>;

const NONE: ByTemplate = new Map();

function isDisplaced(edit: RecordEdit): boolean {
  return isStructural(edit) || edit.before!.templateId !== edit.after!.templateId;
}

class TreeBefore extends TreeReader {
  readonly #now: TreeReader;
  readonly #edits: () => RecordEdits | undefined;
  readonly #children = new Map<string | null, readonly NodeRecord[]>();
  /** The records that have since moved, gone or been relinked, by the parent and template that they had. */
  #displaced: Map<string | null, ByTemplate> | undefined;

  constructor(now: TreeReader, edits: () => RecordEdits | undefined) {
    super();
    this.#now = now;
    this.#edits = edits;
  }

  get(id: string | null | undefined): NodeRecord | undefined {
    const edit = this.#edits()?.get(id!);
    return edit ? edit.before : this.#now.get(id);
  }

  children(parentId: string | null): readonly NodeRecord[] {
    let children = this.#children.get(parentId);
    if (!children) {
      const stayed = this.#now.children(parentId).flatMap((child) => {
        const edit = this.#edits()?.get(child.id);
        return !edit ? child : isDisplaced(edit) ? [] : edit.before!;
      });
      children = stayed
        .concat([...this.#displacedFrom(parentId).values()].flat())
        .sort(compareSiblings);
      this.#children.set(parentId, children);
    }
    return children;
  }

  override childrenFollowing(parentId: string, templateId: string): NodeRecord[] {
    const edits = this.#edits();
    if (!edits?.size) return this.#now.childrenFollowing(parentId, templateId);
    const stayed = this.#now.childrenFollowing(parentId, templateId).flatMap((child) => {
      const edit = edits.get(child.id);
      return !edit ? child : isDisplaced(edit) ? [] : edit.before!;
    });
    const displaced = this.#displacedFrom(parentId).get(templateId) ?? [];
    return stayed.concat(displaced).sort(compareSiblings);
  }

  #displacedFrom(parentId: string | null): ByTemplate {
    if (!this.#displaced) {
      this.#displaced = new Map();
      for (const edit of this.#edits()?.values() ?? []) {
        const { before } = edit;
        if (!before || !isDisplaced(edit)) continue;
        let siblings = this.#displaced.get(before.parentId);
        if (!siblings) this.#displaced.set(before.parentId, (siblings = new Map()));
        if (!siblings.get(before.templateId)?.push(before))
          siblings.set(before.templateId, [before]);
      }
    }
    return this.#displaced.get(parentId) ?? NONE;
  }
}

/**
 * A project as it was before a change that has just been made to it, read without copying or undoing
 * anything. It stays true while the change grows by edits that leave every record in its place and linked as it is.
 */
export class ProjectBefore implements ProjectReader {
  readonly scenes: TreeReader;
  readonly templates: TreeReader;
  readonly settings: JsonObject;
  readonly #project: ProjectReader;
  readonly #change: Change;
  readonly #trees = new Map<Scope, TreeReader>();

  constructor(project: ProjectReader, change: Change) {
    this.#project = project;
    this.#change = change;
    this.scenes = new TreeBefore(project.scenes, () => change.scenes);
    this.templates = this.tree(null);
    this.settings = change.settings?.before ?? project.settings;
  }

  tree(scope: Scope): TreeReader {
    let tree = this.#trees.get(scope);
    if (!tree) {
      tree = new TreeBefore(this.#project.tree(scope), () => this.#change.records.get(scope));
      this.#trees.set(scope, tree);
    }
    return tree;
  }
}
