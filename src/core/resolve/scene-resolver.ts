import { isStructural, type Change, type RecordEdit } from '../model/change.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { findEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { Listeners } from '../listeners.js';
import { builtComponent, builtComponents, worldMatrixOf } from './build.js';
import { IDENTITY, localMatrix, multiply, type Matrix } from './matrix.js';
import type { SceneDelta, SceneNode, SceneSource } from './scene-source.js';

function transformChanged({ before, after }: RecordEdit): boolean {
  const entryOf = (record: NodeRecord | undefined): unknown =>
    record && findEntry(record.components, 'Transform');
  return entryOf(before) !== entryOf(after);
}

/** One scene, or one template's branch, kept current by reading each change. */
export class SceneResolver implements SceneSource {
  readonly #tree: RecordTree;
  /** Parents only: a leaf's matrix is one multiplication away, and leaves are most of a scene. */
  readonly #parentMatrices = new Map<string, Matrix>();
  readonly #listeners = new Listeners<SceneDelta>();

  /**
   * With `rootId`, that record is the only root, and its ancestors still place it. While `isBehind`,
   * the project has changes that `update` has not been given, and the cache is bypassed.
   */
  constructor(
    readonly project: Project,
    readonly scope: Scope,
    readonly rootId?: string,
    readonly isBehind: () => boolean = () => false,
  ) {
    this.#tree = project.tree(scope);
  }

  get size(): number {
    if (this.rootId === undefined) return this.#tree.size;
    const root = this.#tree.get(this.rootId);
    return root ? this.#tree.branch(root).length : 0;
  }

  node(id: string): NodeRecord | undefined {
    const record = this.#tree.get(id);
    if (this.rootId === undefined || !record) return record;
    return this.#tree.isWithin(id, this.rootId) ? record : undefined;
  }

  children(parentId: string | null): readonly NodeRecord[] {
    if (parentId !== null || this.rootId === undefined) return this.#tree.children(parentId);
    const root = this.#tree.get(this.rootId);
    return root ? [root] : [];
  }

  component(node: SceneNode, name: string): Config | undefined {
    return builtComponent(this.project, this.scope, node as NodeRecord, name);
  }

  components(node: SceneNode): ReadonlyMap<string, Config> {
    return builtComponents(this.project, this.scope, node as NodeRecord);
  }

  worldMatrix(node: SceneNode, parentMatrix = this.#parentMatrix(node.parentId)): Matrix {
    return multiply(parentMatrix, localMatrix(this.component(node, 'Transform')));
  }

  instancesOf(templateId: string): Iterable<string> {
    return this.scope === null ? [] : this.#tree.followers(templateId);
  }

  subscribe(listener: (delta: SceneDelta) => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Drops what the change made stale and tells the subscribers. */
  update(change: Change): void {
    const nodes = new Set<string>();
    const moved = new Set<string>();
    const templates = new Set<string>();
    let structure = false;

    for (const [id, edit] of change.records.get(this.scope) ?? []) {
      nodes.add(id);
      const relinked = edit.before?.templateId !== edit.after?.templateId;
      structure ||= isStructural(edit);
      if (isStructural(edit) || relinked || transformChanged(edit)) moved.add(id);
    }
    for (const [id, edit] of (this.scope !== null && change.records.get(null)) || []) {
      if (edit.before?.components === edit.after?.components) continue;
      templates.add(id);
      if (!transformChanged(edit)) continue;
      for (const instanceId of this.#tree.followers(id)) {
        if (!findEntry(this.#tree.get(instanceId)!.components, 'Transform')) moved.add(instanceId);
      }
    }
    for (const id of moved) {
      nodes.add(id);
      this.#parentMatrices.delete(id);
      for (const child of this.#tree.children(id)) moved.add(child.id);
    }

    const settings = change.settings !== undefined;
    if (nodes.size || templates.size || settings) {
      this.#listeners.emit({ nodes, templates, structure, settings });
    }
  }

  #parentMatrix(id: string | null): Matrix {
    if (id === null) return IDENTITY;
    if (this.isBehind()) return worldMatrixOf(this.project, this.scope, id);
    let matrix = this.#parentMatrices.get(id);
    if (!matrix) this.#parentMatrices.set(id, (matrix = this.worldMatrix(this.#tree.get(id)!)));
    return matrix;
  }
}
