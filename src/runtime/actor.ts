import type { ComponentDefinition } from '../core/components/define-component.js';
import type { Config } from '../core/model/record.js';
import {
  localMatrix,
  multiply,
  type Matrix,
  type Placement,
  type Point,
} from '../core/resolve/matrix.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import type { Handle } from './assets.js';
import { ChildList } from './child-list.js';
import type { Built } from './field-template.js';
import type { ComponentRecipe } from './recipe.js';
import type { ActorTree } from './actor-tree.js';

export type Transform = { -readonly [Key in keyof Placement]: number };

/** A live actor. The only way to get a new one is to spawn a template. */
export interface Actor {
  readonly id: string;
  readonly name: string;
  readonly templateId: string | undefined;
  /** Undefined for a root of the world, and for a spawned root that is not yet appended. */
  readonly parent: Actor | undefined;
  /** As they are now: later changes leave this array alone. */
  readonly children: readonly Actor[];
  readonly removed: boolean;
  readonly componentNames: readonly string[];
  /** The Transform component. An actor that stores none is given the identity, as in dacha. */
  readonly transform: Transform;
  /** Worked out from the Transforms as they are now. */
  readonly worldMatrix: Matrix;
  readonly worldPosition: Point;
  /** The built component. It is this actor's own: change it by assigning to its fields. */
  getComponent<Definition extends ComponentDefinition>(
    definition: Definition,
  ): Built<Definition> | undefined;
  getComponent<Value extends object = Record<string, unknown>>(name: string): Value | undefined;
  /** Moves `child` to the end of the children. It keeps its local Transform. */
  appendChild(child: Actor): void;
  /** Sends the actor an event, which its Animatable's conditions hear when the next step begins. */
  dispatchEvent(type: string): void;
  /** Destroys the actor and all under it, and releases their assets. Repeating it does nothing. */
  remove(): void;
}

export function nameOf(component: string | ComponentDefinition): string {
  return typeof component === 'string' ? component : component.name;
}

const NO_CHILDREN: readonly LiveActor[] = Object.freeze([]);

export class LiveActor implements Actor, SceneNode {
  parent: LiveActor | undefined;
  /** The list that it is in: its parent's, the world's or none. */
  siblings: ChildList<LiveActor> | undefined;
  order = 0;
  inWorld = false;
  removed = false;
  handles: Handle[] | undefined;
  /** The built components, in the order of `recipes`. */
  readonly values: object[];
  readonly #tree: ActorTree;
  #children: ChildList<LiveActor> | undefined;

  constructor(
    tree: ActorTree,
    readonly id: string,
    readonly name: string,
    readonly templateId: string | undefined,
    readonly recipes: readonly ComponentRecipe[],
  ) {
    this.#tree = tree;
    this.values = new Array<object>(recipes.length);
  }

  get parentId(): string | null {
    return this.parent?.id ?? null;
  }

  get children(): readonly LiveActor[] {
    return this.#children?.items ?? NO_CHILDREN;
  }

  get childList(): ChildList<LiveActor> {
    return (this.#children ??= new ChildList());
  }

  get componentNames(): string[] {
    return this.recipes.map(({ name }) => name);
  }

  get transform(): Transform {
    return this.getComponent<Transform>('Transform')!;
  }

  get worldMatrix(): Matrix {
    const local = localMatrix(this.peek('Transform'));
    return this.parent ? multiply(this.parent.worldMatrix, local) : local;
  }

  get worldPosition(): Point {
    const matrix = this.worldMatrix;
    return { x: matrix[4], y: matrix[5] };
  }

  indexOf(name: string): number {
    const { recipes } = this;
    for (let index = 0; index < recipes.length; index++) {
      if (recipes[index]!.name === name) return index;
    }
    return -1;
  }

  isIn(tree: ActorTree): boolean {
    return this.#tree === tree && !this.removed;
  }

  /** A component that the caller only reads. */
  peek(name: string): Config | undefined {
    const index = this.indexOf(name);
    return index < 0 ? undefined : (this.values[index] as Config);
  }

  /** The actor and all under it, parents first. */
  branch(): LiveActor[] {
    const branch: LiveActor[] = [this];
    for (const actor of branch) for (const child of actor.children) branch.push(child);
    return branch;
  }

  getComponent<Value>(component: string | ComponentDefinition): Value | undefined {
    const index = this.indexOf(nameOf(component));
    const value = index < 0 ? undefined : this.values[index];
    return (value && (this.#tree.observer?.handOut(this, index) ?? value)) as Value | undefined;
  }

  appendChild(child: Actor): void {
    this.#tree.append(child as LiveActor, this);
  }

  dispatchEvent(type: string): void {
    this.#tree.dispatched.push([this, type]);
  }

  remove(): void {
    this.#tree.remove(this);
  }
}
