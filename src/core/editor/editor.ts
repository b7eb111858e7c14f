import { apply, applyAll, countReached } from '../commands/apply.js';
import { copy, paste, type PasteDestination } from '../commands/clipboard.js';
import { createNode, createVariant, place, rename, type NewNode } from '../commands/create.js';
import { deleteTargets, describeDeletion, type Deletion } from '../commands/delete.js';
import { duplicate } from '../commands/duplicate.js';
import {
  addComponent,
  removeComponent,
  setConfig,
  setField,
  setLinked,
} from '../commands/edit-components.js';
import { locate } from '../commands/lookup.js';
import { createTemplateFrom } from '../commands/make-template.js';
import { move } from '../commands/move.js';
import { setWorldMatrix, setWorldPosition } from '../commands/placement.js';
import { repair } from '../commands/repair.js';
import { replaceTemplate } from '../commands/replace-template.js';
import { revertTo } from '../commands/revert-to.js';
import { revert, revertAll } from '../commands/revert.js';
import {
  createScene,
  deleteScene,
  duplicateScene,
  moveScene,
  renameScene,
  setStartScene,
} from '../commands/scenes.js';
import { setOption, setSortingLayers } from '../commands/settings.js';
import type { Transaction } from '../commands/transaction.js';
import { unpack } from '../commands/unpack.js';
import type { FieldPath } from '../components/field-values.js';
import { readClipping } from '../file/clipboard-format.js';
import { createId } from '../model/ids.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Layer, OptionList } from '../model/settings.js';
import type { Scope, Target } from '../model/target.js';
import { worldMatrixOf } from '../resolve/build.js';
import { usages } from '../resolve/lineage.js';
import type { Matrix, Point } from '../resolve/matrix.js';
import {
  applyLevels,
  componentStates,
  listOverrides,
  type ComponentState,
  type Override,
} from '../resolve/overrides.js';
import { EditorSession } from './editor-session.js';
import { TargetSet } from './target-set.js';

function many(targets: Target | Iterable<Target>): Iterable<Target> {
  return Symbol.iterator in targets ? targets : [targets];
}

/**
 * A project being edited. Each command is one undo step; one that is refused throws a
 * `ProjectError` and changes nothing. Positions are in the world, and commands do not select.
 */
export class Editor extends EditorSession {
  #cutId: string | undefined;

  /** Places a template's whole branch, and returns the root actor's id. */
  placeInstance(options: {
    templateId: string;
    sceneId: string;
    x: number;
    y: number;
    parentId?: string | null;
  }): string {
    return this.run('place', place, String(options.sceneId), options);
  }

  /** Puts a linked copy of one template inside another, and returns the nested template's id. */
  nestTemplate(options: { templateId: string; parentId: string } & Partial<Point>): string {
    return this.run('nest', place, null, { ...options, parentId: String(options.parentId) });
  }

  createActor(options: { sceneId: string } & NewNode): string {
    return this.run('create', createNode, String(options.sceneId), options);
  }

  /** With a parent, each of the parent's instances and variants gains the child. */
  createTemplate(options: NewNode = {}): string {
    return this.run('create', createNode, null, options);
  }

  /** The actor becomes the new template's first instance. Several are first put in a group. */
  createTemplateFrom(targets: Target | Iterable<Target>): string {
    return this.run('make template', createTemplateFrom, many(targets));
  }

  createVariant(templateId: string): string {
    return this.run('create variant', createVariant, templateId);
  }

  rename(target: Target, name: string): void {
    this.#runOn('rename', rename, target, name);
  }

  /** Returns the copies. References among the originals point at the copies. */
  duplicate(targets: Target | Iterable<Target>): Target[] {
    return this.run('duplicate', duplicate, many(targets));
  }

  /** Deletes actors and templates, with all that is under them. */
  delete(targets: Target | Iterable<Target>): void {
    this.run('delete', deleteTargets, many(targets));
  }

  /** Also removes its instances from every scene. Its variants and nested uses become independent. */
  deleteTemplate(id: string): void {
    this.delete({ template: id });
  }

  describeDeletion(templateIds: readonly string[]): Deletion {
    return describeDeletion(this.project, templateIds);
  }

  /** Reparents or reorders, before the sibling `beforeId` or else last. Keeps world positions. */
  moveActor(targets: Target | Iterable<Target>, parentId: string | null, beforeId?: string): void {
    this.run('move', move, many(targets), parentId, beforeId);
  }

  /** Keeps every id and every instance. */
  moveTemplate(id: string, parentId: string | null, beforeId?: string): void {
    this.moveActor({ template: id }, parentId, beforeId);
  }

  worldMatrix(target: Target): Matrix {
    const [scope, { id }] = locate(this.project, target);
    return worldMatrixOf(this.project, scope, id);
  }

  setWorldPosition(target: Target, point: Point): void {
    this.#runOn('move', setWorldPosition, target, point);
  }

  /** Exact unless the parent would need the child sheared, and then the position still is. */
  setWorldMatrix(target: Target, matrix: Matrix): void {
    this.#runOn('transform', setWorldMatrix, target, matrix);
  }

  /** Starts from the defaults. On an instance, it replaces the template's component whole. */
  addComponent(target: Target, name: string): void {
    this.#runOn('add component', addComponent, target, name);
  }

  /** Removing an override brings the template's component back. */
  removeComponent(target: Target, name: string): void {
    this.#runOn('remove component', removeComponent, target, name);
  }

  /**
   * `field` is a key, or a path into lists and structs: `['states', 0, 'speed']`. On an inherited
   * component, overrides that top-level field only. Undefined removes an optional field or an item.
   */
  setField(target: Target, component: string, field: string | FieldPath, value: unknown): void {
    this.#runOn('set field', setField, target, component, field, value);
  }

  /** Sets all of a component's fields, adding the component if need be. */
  setConfig(target: Target, component: string, config: object): void {
    this.#runOn('set component', setConfig, target, component, config);
  }

  /** Switches an override between linked and whole, without changing what is built. */
  setLinked(target: Target, component: string, linked: boolean): void {
    this.#runOn('link component', setLinked, target, component, linked);
  }

  /** Each component that the target builds, and where it comes from. */
  componentStates(target: Target): ComponentState[] {
    return componentStates(this.project, ...locate(this.project, target));
  }

  /** How an instance or variant, and the children that it inherits, differ from the template. */
  overrides(target: Target): Override[] {
    return listOverrides(this.project, ...locate(this.project, target));
  }

  revert(override: Override): void {
    this.run('revert', revert, override);
  }

  /** Leaves the root's Transform alone. */
  revertAll(target: Target): void {
    this.run('revert', revertAll, target);
  }

  /** Goes back to another version of the whole project. Unlike `open`, it can be undone. */
  revertTo(version: Project): void {
    this.run('revert', revertTo, version);
  }

  /** The templates that an override can be applied to, nearest first. */
  applyLevels(override: Override): NodeRecord[] {
    return applyLevels(this.project, override);
  }

  /** Moves an override into one of its `applyLevels`, by default the nearest. */
  apply(override: Override, templateId?: string): void {
    this.run('apply', apply, override, templateId);
  }

  /** `templateId` is the target's template or one of its bases. Leaves the root's Transform alone. */
  applyAll(target: Target, templateId?: string): void {
    this.run('apply', applyAll, target, templateId);
  }

  /** How many other instances `apply` or `applyAll` would change. Throws where they would. */
  countApplied(what: Override | Target, templateId?: string): number {
    return 'kind' in what
      ? countReached(this, what.target, (tx) => apply(tx, what, templateId))
      : countReached(this, what, (tx) => applyAll(tx, what, templateId));
  }

  /** Cuts an instance or a variant loose. What is built stays, and nested templates stay linked. */
  unpack(target: Target): void {
    this.#runOn('unpack', unpack, target);
  }

  /** Keeps ids, order, placement and overrides. Also relinks an instance whose template is missing. */
  replaceTemplate(targets: Target | Iterable<Target>, templateId: string): void {
    this.run('replace', replaceTemplate, many(targets), templateId);
  }

  /** The actors in all scenes that follow a template, directly or through variants and nesting. */
  usages(templateId: string): Target[] {
    return usages(this.project, templateId);
  }

  /** Gives a record an id of its own and both its lists, where the file did not. */
  repair(target: Target | { scene: string }): void {
    this.run('repair', repair, target);
  }

  /** Clipboard text for the targets, with the templates that they need. */
  copy(targets: Iterable<Target>): string {
    this.view.set({ cut: TargetSet.empty });
    return copy(this.project, this.components, targets);
  }

  /** As `copy`. Nothing is removed until the text is pasted in this editor, which moves them. */
  cut(targets: Iterable<Target>): string {
    const cut = new TargetSet(targets);
    const text = copy(this.project, this.components, cut, (this.#cutId = createId()));
    this.view.set({ cut });
    return text;
  }

  /** Returns what was pasted. Actors keep their place in the world. */
  paste(text: string, destination: PasteDestination): Target[] {
    const clipping = readClipping(text);
    const { cut } = this.view.state;
    const isOwnCut = clipping.cutId === this.#cutId;
    const pasted = this.run('paste', paste, clipping, destination, isOwnCut ? cut : []);
    this.view.set({ cut: TargetSet.empty });
    return pasted;
  }

  createScene(name = 'Scene'): string {
    return this.run('create scene', createScene, name);
  }

  renameScene(id: string, name: string): void {
    this.run('rename scene', renameScene, id, name);
  }

  duplicateScene(id: string): string {
    return this.run('duplicate scene', duplicateScene, id);
  }

  /** Before the scene `beforeId`, or else last. */
  moveScene(id: string, beforeId?: string): void {
    this.run('move scene', moveScene, id, beforeId);
  }

  /** If it was the start scene, the first that is left takes over. The last cannot be deleted. */
  deleteScene(id: string): void {
    this.run('delete scene', deleteScene, id);
  }

  setStartScene(id: string): void {
    this.run('set start scene', setStartScene, id);
  }

  /** Sets one option of a system or of a global option group. Undefined removes it. */
  setOption(list: OptionList, name: string, key: string, value: unknown): void {
    this.run('set option', setOption, list, name, key, value);
  }

  /** A layer that keeps its id under a new name is renamed wherever it is used. */
  setSortingLayers(layers: readonly Layer[]): void {
    this.run('set layers', setSortingLayers, layers);
  }

  #runOn<Args extends unknown[]>(
    label: string,
    command: (tx: Transaction, scope: Scope, record: NodeRecord, ...args: Args) => void,
    target: Target,
    ...args: Args
  ): void {
    this.run(label, (tx) => command(tx, ...locate(tx.project, target), ...args));
  }
}
