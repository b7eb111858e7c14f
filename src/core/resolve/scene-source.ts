import type { Project } from '../model/project.js';
import type { Config } from '../model/record.js';
import type { Matrix } from './matrix.js';

export interface SceneNode {
  readonly id: string;
  readonly name: string;
  readonly parentId: string | null;
  /** Ascends among siblings. The id breaks ties. */
  readonly order: string | number;
  readonly templateId: string | undefined;
}

/** What went stale. It says where to look; the source says what is there now. */
export interface SceneDelta {
  /** Nodes added, removed or edited, and those under one that moved in space or in the tree. */
  readonly nodes: ReadonlySet<string>;
  /**
   * Templates whose components changed. To keep such an edit cheap, their `instancesOf` are in
   * `nodes` only when the inherited Transform changed.
   */
  readonly templates: ReadonlySet<string>;
  /** Whether a node was added, removed, reparented or reordered. */
  readonly structure: boolean;
  /** Whether the project's settings, such as layers or the background, changed. */
  readonly settings: boolean;
}

/**
 * A tree of built actors that panels can show: a scene being edited, a template opened alone, or a
 * running world. Configs are in stored form and never mutated, so an unchanged one keeps its
 * identity, and instances share their template's.
 */
export interface SceneSource {
  readonly project: Project;
  readonly size: number;
  node(id: string): SceneNode | undefined;
  /** In order; null gives the roots. */
  children(parentId: string | null): readonly SceneNode[];
  /** `node` is one that this source has handed out since its last delta. */
  component(node: SceneNode, name: string): Config | undefined;
  components(node: SceneNode): ReadonlyMap<string, Config>;
  /** A caller that has the parent's world matrix may pass it, to save working that out. */
  worldMatrix(node: SceneNode, parentMatrix?: Matrix): Matrix;
  instancesOf(templateId: string): Iterable<string>;
  /** Returns a function that ends the subscription. */
  subscribe(listener: (delta: SceneDelta) => void): () => void;
}
