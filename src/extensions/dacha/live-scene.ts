import type {
  Config,
  Matrix,
  Project,
  SceneDelta,
  SceneNode,
  SceneSource,
} from '../../core/index.js';
import type { Actor, Entity, Transform } from './engine-types.js';
import { liveConfig, transformConfig } from './live-config.js';

interface LiveNode extends SceneNode {
  readonly actor: Actor;
}

type Components = ReadonlyMap<string, Config>;

interface WorldTransform {
  updateWorldMatrix(): void;
  readonly worldMatrix: Record<'a' | 'b' | 'c' | 'd' | 'tx' | 'ty', number>;
}

const isSamePlace = (a: LiveNode, b: LiveNode): boolean =>
  a.actor === b.actor && a.name === b.name && a.parentId === b.parentId && a.order === b.order;

/** The engine's actors as panels see them. Only components that a panel has read are followed. */
export class LiveScene implements SceneSource {
  readonly #pathOf: (text: string) => string;
  readonly #listeners = new Set<(delta: SceneDelta) => void>();
  readonly #read = new Map<string, Components>();
  #sceneId = '';
  #nodes = new Map<string, LiveNode>();
  #children = new Map<string | null, LiveNode[]>();

  constructor(
    readonly project: Project,
    pathOf: (text: string) => string,
  ) {
    this.#pathOf = pathOf;
  }

  get size(): number {
    return this.#nodes.size;
  }

  node(id: string): SceneNode | undefined {
    return this.#nodes.get(id);
  }

  children(parentId: string | null): readonly SceneNode[] {
    return this.#children.get(parentId) ?? [];
  }

  component(node: SceneNode, name: string): Config | undefined {
    return this.components(node).get(name);
  }

  components(node: SceneNode): Components {
    if (!this.#read.has(node.id)) this.#read.set(node.id, this.#componentsOf(node as LiveNode));
    return this.#read.get(node.id)!;
  }

  worldMatrix(node: SceneNode): Matrix {
    const transform = (node as LiveNode).actor.getComponent('Transform') as WorldTransform;
    transform.updateWorldMatrix();
    const { a, b, c, d, tx, ty } = transform.worldMatrix;
    return [a, b, c, d, tx, ty];
  }

  *instancesOf(templateId: string): Iterable<string> {
    for (const node of this.#nodes.values()) if (node.templateId === templateId) yield node.id;
  }

  subscribe(listener: (delta: SceneDelta) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Takes the scene as it is now, and tells the subscribers what differs. */
  follow(scene: Entity): void {
    this.#sceneId = scene.id;
    const nodes = this.#followTree(scene);
    const structure = nodes.size > 0;
    for (const [id, before] of this.#read) {
      const node = this.#nodes.get(id);
      if (node && JSON.stringify([...this.#componentsOf(node)]) === JSON.stringify([...before])) {
        continue;
      }
      this.#read.delete(id);
      nodes.add(id);
    }
    if (!nodes.size) return;
    const delta = { nodes, templates: new Set<string>(), structure, settings: false };
    for (const listener of [...this.#listeners]) listener(delta);
  }

  /** Returns the ids of the actors that came, went or moved. */
  #followTree(scene: Entity): Set<string> {
    const before = this.#nodes;
    const changed = new Set<string>();
    this.#nodes = new Map();
    this.#children = new Map();
    const visit = (parent: Entity, parentId: string | null): void => {
      const children = parent.children.map((actor, order) => {
        const { id, templateId } = actor;
        // dacha names a spawned actor by its id.
        const name =
          (actor.name === id && this.project.templates.get(templateId)?.name) || actor.name;
        const node = { id, name: name ?? '', parentId, order, templateId, actor };
        const old = before.get(id);
        if (old && isSamePlace(old, node)) return old;
        changed.add(id);
        return node;
      });
      this.#children.set(parentId, children);
      for (const node of children) {
        this.#nodes.set(node.id, node);
        visit(node.actor, node.id);
      }
    };
    visit(scene, null);
    for (const id of before.keys()) if (!this.#nodes.has(id)) changed.add(id);
    return changed;
  }

  #componentsOf({ id, templateId, actor }: LiveNode): Components {
    const { project } = this;
    // As dacha builds: an actor's own component replaces its template's whole.
    const entries = [
      ...(project.templates.get(templateId)?.components ?? []),
      ...(project.tree(this.#sceneId).get(id)?.components ?? []),
    ];
    return new Map(
      [...new Set([actor.getComponent('Transform')!, ...actor.getComponents()])].map(
        (component) => {
          const name = Reflect.get(component.constructor, 'componentName') as string;
          if (name === 'Transform') return [name, transformConfig(component as Transform)];
          const stored = entries.findLast((entry) => entry.name === name)?.config ?? {};
          return [name, liveConfig(component, stored, this.#pathOf)];
        },
      ),
    );
  }
}
