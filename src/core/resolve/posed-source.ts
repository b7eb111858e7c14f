import { modernConfig, respell } from '../components/spellings.js';
import type { Project } from '../model/project.js';
import type { Config } from '../model/record.js';
import { IDENTITY, localMatrix, multiply, type Matrix } from './matrix.js';
import type { SceneDelta, SceneNode, SceneSource } from './scene-source.js';

/** By component name, the fields that are shown in place of one actor's own. Never mutated. */
export type ActorPose = Readonly<Record<string, Config>>;

/** By actor id. */
export type Pose = ReadonlyMap<string, ActorPose>;

/** Keeps a posed config's identity while neither of its parts changes. */
const merged = new WeakMap<Config, { stored: Config | undefined; config: Config }>();

/** A source with a pose laid over it. Its deltas are the base's, and tell nothing of the pose. */
export class PosedSource implements SceneSource {
  constructor(
    readonly base: SceneSource,
    readonly poseOf: (id: string) => ActorPose | undefined,
  ) {}

  get project(): Project {
    return this.base.project;
  }

  get size(): number {
    return this.base.size;
  }

  node(id: string): SceneNode | undefined {
    return this.base.node(id);
  }

  children(parentId: string | null): readonly SceneNode[] {
    return this.base.children(parentId);
  }

  component(node: SceneNode, name: string): Config | undefined {
    const stored = this.base.component(node, name);
    const fields = this.poseOf(node.id)?.[name];
    // Every actor has a Transform, whether or not it stores one.
    if (!fields || (!stored && name !== 'Transform')) return stored;
    const known = merged.get(fields);
    if (known && known.stored === stored) return known.config;
    const edited = { ...modernConfig(name, stored ?? {}), ...fields };
    const config = respell(name, stored ?? {}, edited, this.project);
    merged.set(fields, { stored, config });
    return config;
  }

  components(node: SceneNode): ReadonlyMap<string, Config> {
    const names = this.base.components(node).keys();
    return new Map(Array.from(names, (name) => [name, this.component(node, name)!]));
  }

  worldMatrix(node: SceneNode): Matrix {
    return multiply(this.parentMatrix(node), localMatrix(this.component(node, 'Transform')));
  }

  parentMatrix({ parentId }: SceneNode): Matrix {
    const parent = parentId === null ? undefined : this.node(parentId);
    return parent ? this.worldMatrix(parent) : IDENTITY;
  }

  instancesOf(templateId: string): Iterable<string> {
    return this.base.instancesOf(templateId);
  }

  subscribe(listener: (delta: SceneDelta) => void): () => void {
    return this.base.subscribe(listener);
  }
}
