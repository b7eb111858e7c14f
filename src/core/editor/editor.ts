import { AssetLibrary } from '../assets/asset-library.js';
import { invertChange, isEmptyChange } from '../changes/change-builder.js';
import { checkChangeJson, type ChangeJson } from '../changes/change-json.js';
import type { PortableChange } from '../changes/portable-change.js';
import { addRecords, type NewRecord } from '../commands/add-records.js';
import { applyAll } from '../commands/apply-all.js';
import { apply } from '../commands/apply.js';
import { copy, paste, type PasteDestination } from '../commands/clipboard.js';
import { countReached } from '../commands/count-reached.js';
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
import { group, ungroup } from '../commands/group.js';
import { locate, requireRecord, requireScene } from '../commands/lookup.js';
import { createTemplateFrom, refersToItsParts } from '../commands/make-template.js';
import { move } from '../commands/move.js';
import { repair } from '../commands/repair.js';
import { replaceAsset } from '../commands/replace-asset.js';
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
import { setData } from '../commands/set-data.js';
import {
  setAssetList,
  setOption,
  setSortingLayers,
  type ListedAsset,
} from '../commands/settings.js';
import { settleCopy } from '../commands/stale-copies.js';
import { addSystem, moveSystem, removeSystem } from '../commands/systems.js';
import { unpack } from '../commands/unpack.js';
import type { ComponentDefinition } from '../components/define-component.js';
import type { FieldPath } from '../components/field-values.js';
import { ComponentRegistry } from '../components/registry.js';
import { ProjectDocument, type Command, type Guard } from '../document/project-document.js';
import type { Transaction } from '../document/transaction.js';
import type { Contributions, Extension } from '../extensions/extension.js';
import { Extensions, type ServiceClass } from '../extensions/extensions.js';
import type { Registry } from '../extensions/registry.js';
import { readClipping } from '../file/clipboard-format.js';
import { createProject } from '../file/empty-project.js';
import { parseJson } from '../file/parse-json.js';
import type { Gesture, GestureOptions } from '../history/gesture.js';
import { History, type Made } from '../history/history.js';
import { Listeners } from '../listeners.js';
import { conflictsOf, type Conflict } from '../merge/conflicts.js';
import { mergeInto } from '../merge/merge-into.js';
import { resolveConflict } from '../merge/resolve-conflict.js';
import { toMessage, type Message } from '../messages/format.js';
import type { Change } from '../model/change.js';
import type { DataOwner, DataPath } from '../model/extension-data.js';
import { createId } from '../model/ids.js';
import type { Project } from '../model/project.js';
import { displayName, type NodeRecord } from '../model/record.js';
import type { Layer, OptionList } from '../model/settings.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { brokenReferences, type BrokenReference } from '../references/broken.js';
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
import type { SceneSource } from '../resolve/scene-source.js';
import { changeBetween } from '../versions/change-between.js';
import { comparable, type Version } from '../versions/comparable.js';
import { SavedVersion } from '../versions/saved-version.js';
import { setWorldMatrix, setWorldPosition } from '../writes/placement.js';
import { BrokenReferenceError, brokenNotice, type TransactOptions } from './broken-references.js';
import type { EditorEvent, EditorRequest, NoticeLevel, Report } from './events.js';
import { Recording } from './recording.js';
import { Resolvers } from './resolvers.js';
import { TargetSet } from './target-set.js';
import { staleViewValues, ViewState, type ViewValues } from './view-state.js';

export interface EditorOptions {
  readonly components?: readonly ComponentDefinition[];
}

/** Where the user was, which undo and redo return to. */
type Place = Pick<ViewValues, 'sceneId' | 'templateId' | 'selection'>;

/** What a selection takes for each of its targets. */
const TARGET_BYTES = 80;

type ComponentName = string | ComponentDefinition;

const nameOf = (component: ComponentName): string =>
  typeof component === 'object' && component ? component.name : component;

function many(targets: Target | Iterable<Target>): Iterable<Target> {
  return Symbol.iterator in targets ? targets : [targets];
}

/**
 * A project being edited: the one front of a document, its history, the view state and the
 * extensions. Each command is one undo step; one that is refused throws a `ProjectError` and changes
 * nothing. Positions are in the world, and commands do not select.
 */
export class Editor {
  readonly #listeners = new Listeners<EditorEvent>();
  readonly #extensions = new Extensions(this);
  readonly components = new ComponentRegistry(this.registry('components'), (kind) =>
    this.registry(kind),
  );
  readonly assets = new AssetLibrary((paths) => this.#listeners.emit({ type: 'assets', paths }));
  readonly view = new ViewState(
    () => this.project,
    (keys) => this.#listeners.emit({ type: 'view', keys }),
  );
  readonly #document = new ProjectDocument(this.components);
  readonly #history = new History<Place>(this.#document, {
    place: () => {
      const { sceneId, templateId, selection } = this.view.state;
      return { sceneId, templateId, selection };
    },
    placeBytes: ({ selection }, earlier) =>
      selection === earlier?.selection ? 0 : selection.size * TARGET_BYTES,
    savedRecord: (scene, id) => this.unsaved.records.get(scene)?.get(id)?.before,
    keepUp: (change, origin) => {
      for (const upkeep of this.registry('upkeep').items.values()) upkeep.run(this, change, origin);
    },
    announce: (...made) => this.#announce(made),
    endedEmpty: () => {
      // Whoever saves may have been waiting for the gesture to end.
      if (this.dirty) this.#listeners.emit({ type: 'status' });
    },
  });
  readonly #resolvers = new Resolvers(this.#document);
  readonly #reports = new Map<string, Report>();
  readonly #saved = new SavedVersion();
  #savedRevision: number | null = null;
  #readonly = false;
  #cutId: string | undefined;
  #lastRecording: Recording | undefined;

  /** Edits a copy, so `project` stays as it is. Without one, starts an empty project. */
  constructor(project: Project = createProject(), { components = [] }: EditorOptions = {}) {
    this.registry('components').subscribe(() => this.#listeners.emit({ type: 'components' }));
    this.components.scripts.subscribe(() => this.#listeners.emit({ type: 'components' }));
    this.use({ components });
    this.open(project);
  }

  /** The current state. It is live: `clone()` it for a snapshot. */
  get project(): Project {
    return this.#document.project;
  }

  /** Names the project's current state: equal revisions serialise to equal text. */
  get revision(): number {
    return this.#document.revision;
  }

  /**
   * Replaces the project and clears the history. Extensions, guards and subscribers stay. It edits a
   * copy, unless `copy` is false, which is quicker for a project that nothing else uses. `fromPage`
   * is passed on in the event.
   */
  open(
    project: Project,
    { copy = true, fromPage = false }: { copy?: boolean; fromPage?: boolean } = {},
  ): void {
    this.#history.clear();
    this.#document.open(copy ? project.clone() : project);
    this.#savedRevision = project.imported ? null : this.revision;
    this.#saved.reset(this.revision);
    this.#resolvers.clear();
    this.#reports.clear();
    const state = {
      ...this.view.state,
      cut: TargetSet.empty,
      live: undefined,
      recorder: undefined,
    };
    this.#listeners.hold(() => {
      this.#listeners.emit({ type: 'open', ...(fromPage && { fromPage }) });
      this.assets.held.clear();
      this.components.adaptTo(this.project);
      this.view.set({ ...state, ...staleViewValues(state, this.project) });
    });
  }

  /** Returns a function that ends the subscription. A listener that throws harms no other. */
  subscribe(listener: (event: EditorEvent) => void): () => void {
    return this.#listeners.add(listener);
  }

  /** This editor's one instance of a class, made on first use. Other layers keep their state so. */
  service<Service>(Class: ServiceClass<Service>): Service {
    return this.#extensions.service(Class);
  }

  /** Adds all that an extension brings. Returns a function that removes it again. */
  use(extension: Extension): () => void {
    return this.#extensions.use(extension);
  }

  /** All that extensions have brought of one kind, the built-in ones included. */
  registry<Kind extends keyof Contributions>(kind: Kind): Registry<Contributions[Kind]> {
    return this.#extensions.registry(kind);
  }

  /** While true, commands, undo and redo are refused. `open` still works. */
  get readonly(): boolean {
    return this.#readonly;
  }

  set readonly(value: boolean) {
    if (value === this.#readonly) return;
    this.#history.endGesture('cancel');
    this.#readonly = value;
    this.#listeners.emit({ type: 'status' });
  }

  /** False when read-only and in play mode. */
  get editable(): boolean {
    return !this.#readonly && !this.view.state.live;
  }

  get dirty(): boolean {
    return this.revision !== this.#savedRevision;
  }

  /** Notes which revision is stored. Null says that none is. */
  markSaved(revision: number | null = this.revision): void {
    this.#savedRevision = revision;
    if (revision !== null) this.#saved.markSaved(revision);
    this.#listeners.emit({ type: 'status' });
  }

  /** Notes that the current state is safe elsewhere, as in a shared document. The saved version stays. */
  markKept(): void {
    this.#savedRevision = this.revision;
    this.#listeners.emit({ type: 'status' });
  }

  /** All that has changed since the project was last opened, saved or merged. It is live. */
  get unsaved(): Change {
    return this.#saved.since;
  }

  /** A snapshot of the version that was last opened, saved or merged. */
  savedVersion(): Project {
    return this.#saved.snapshot(this.project);
  }

  /**
   * Merges a version that somebody else has saved, as one undo step, and returns all unresolved
   * conflicts. That version is the saved one from now on. `base` is what both started from, by
   * default the saved version. Null says that none is known.
   */
  merge(version: Version, { base }: { base?: Version | null } = {}): Conflict[] {
    this.#checkEditable();
    const merge = (tx: Transaction): Project => {
      if (base === undefined) return mergeInto(tx, this.savedVersion(), version);
      return mergeInto(tx, base === null ? undefined : comparable(tx.project, base), version);
    };
    this.#listeners.hold(() => {
      const run = (): Project => this.#document.run(merge);
      const theirs = this.#history.step('merge', run, undefined, 'merge');
      const unsaved = invertChange(changeBetween(this.project, theirs));
      this.#saved.reset(this.revision, unsaved);
      this.markSaved(isEmptyChange(unsaved) ? this.revision : null);
    });
    return this.conflicts;
  }

  /** The conflicts that a merge has left in the project. */
  get conflicts(): Conflict[] {
    return conflictsOf(this.project);
  }

  /** Makes the project what one side of a conflict wanted. */
  resolveConflict(id: string, side: 'ours' | 'theirs'): void {
    this.#run('resolve conflict', resolveConflict, id, side);
  }

  get selection(): TargetSet {
    return this.view.state.selection;
  }

  select(targets: Iterable<Target>): void {
    const selection = targets instanceof TargetSet ? targets : new TargetSet(targets);
    if (selection.size || this.selection.size) this.view.set({ selection });
  }

  /** Shows a scene, closing any open template. */
  showScene(sceneId: string): void {
    requireScene(this.project, sceneId);
    if (sceneId === this.scope) return;
    this.view.set({ sceneId, templateId: undefined, selection: TargetSet.empty });
  }

  /** Shows a template's branch alone, and selects the template. */
  openTemplate(id: string): void {
    const template = requireRecord(this.project, null, id);
    const root = this.project.templates.rootOf(template);
    this.view.set({ templateId: root.id, selection: new TargetSet([{ template: id }]) });
  }

  /** The tree that `stage` shows: a scene's id, null for an open template, undefined for none. */
  get scope(): Scope | undefined {
    const { live, templateId, sceneId } = this.view.state;
    return templateId !== undefined && !live ? null : sceneId;
  }

  /** What the viewport shows: the running world, the open template, or the scene, in any recorder's pose. */
  get stage(): SceneSource | undefined {
    return this.view.state.live ?? this.#recording?.source ?? this.#editedStage;
  }

  get #editedStage(): SceneSource | undefined {
    const { templateId, sceneId } = this.view.state;
    if (templateId !== undefined) return this.resolver(null, templateId);
    return sceneId === undefined ? undefined : this.resolver(sceneId);
  }

  get #recording(): Recording | undefined {
    const { recorder } = this.view.state;
    const stage = recorder && recorder.scope === this.scope && this.#editedStage;
    if (!stage) return undefined;
    const last = this.#lastRecording;
    if (last?.recorder === recorder && last.source.base === stage) return last;
    return (this.#lastRecording = new Recording(this, recorder, stage));
  }

  /** A live view of a scene, or of the templates, or of one branch. It lasts until `open`. */
  resolver(scope: Scope, rootId?: string): SceneSource {
    return this.#resolvers.get(scope, rootId);
  }

  /** Faults met outside the document, by key, for the problems list. `open` clears them. */
  get reports(): ReadonlyMap<string, Report> {
    return this.#reports;
  }

  /** Undefined withdraws the report. */
  report(key: string, report: Report | undefined): void {
    if (report) this.#reports.set(key, report);
    else if (!this.#reports.delete(key)) return;
    this.#listeners.emit({ type: 'reports' });
  }

  request(request: EditorRequest): void {
    this.#listeners.emit({ type: 'request', ...request });
  }

  /** Tells the user something, through whichever panel shows notices. */
  notify(message: Message | string, level: NoticeLevel = 'info'): void {
    this.#listeners.emit({ type: 'notice', message: toMessage(message), level });
  }

  get canUndo(): boolean {
    return this.#history.canUndo;
  }

  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  /** Returns whether there was a step to undo. What others have changed since stays. */
  undo(): boolean {
    this.#checkEditable();
    return this.#history.travel('undo');
  }

  redo(): boolean {
    this.#checkEditable();
    return this.#history.travel('redo');
  }

  /** Makes the commands that `edit` calls one step. If it throws, none of them has happened. */
  transact<Result>(
    label: string,
    edit: () => Result,
    { broken = 'notify' }: TransactOptions = {},
  ): Result {
    if (this.#document.isEditing) return this.#document.attempt(edit)[0];
    this.#checkEditable();
    let references: BrokenReference[] = [];
    const result = this.#history.step(label, edit, (change) => {
      if (broken !== 'allow') references = this.#brokenBy(change);
      if (broken === 'refuse' && references.length) throw new BrokenReferenceError(references);
    });
    if (references.length) this.notify(brokenNotice(references), 'error');
    return result;
  }

  beginGesture(label: string, options?: GestureOptions): Gesture {
    this.#checkEditable();
    return this.#history.beginGesture(label, options);
  }

  /** Whether a gesture, such as a drag, has begun and not ended. */
  get inGesture(): boolean {
    return this.#history.inGesture;
  }

  /**
   * Makes someone else's change: what `JSON.stringify` gave of a change event's `change`, as text or
   * parsed. It is no undo step, and works while read-only too.
   */
  applyChange(change: string | ChangeJson | PortableChange): void {
    const text = typeof change === 'string' ? change : JSON.stringify(change);
    this.#history.receive(checkChangeJson(parseJson(text)));
  }

  /**
   * Takes over the very records that a change ends with, from a project that is decided elsewhere, such
   * as a shared one. No link pass runs and no guard is asked. Its event has the label `mirror`.
   */
  mirror(change: Change): void {
    this.#history.mirror(change, !this.#readonly);
  }

  /** Has `guard` judge every change, and refuse one by returning a reason. Returns a function that ends that. */
  guard(guard: Guard): () => void {
    return this.#document.guard(guard);
  }

  /** Places a template's whole branch, and returns the root actor's id. */
  placeInstance(options: {
    templateId: string;
    sceneId: string;
    x: number;
    y: number;
    parentId?: string | null;
  }): string {
    return this.#run('place', place, String(options.sceneId), options);
  }

  /** Puts a linked copy of one template inside another, and returns the nested template's id. */
  nestTemplate(options: { templateId: string; parentId: string } & Partial<Point>): string {
    return this.#run('nest', place, null, { ...options, parentId: String(options.parentId) });
  }

  createActor(options: { sceneId: string } & NewNode): string {
    return this.#run('create', createNode, String(options.sceneId), options);
  }

  /** With a parent, each of the parent's instances and variants gains the child. */
  createTemplate(options: NewNode = {}): string {
    return this.#run('create', createNode, null, options);
  }

  /** Makes many actors of a scene at once, or templates for null, and returns their ids. */
  addRecords(scope: Scope, records: Iterable<NewRecord>): string[] {
    return this.#run('create', addRecords, scope, records);
  }

  /** The actor becomes the new template's first instance. Several are first put in a group. */
  createTemplateFrom(targets: Target | Iterable<Target>): string {
    const id = this.#run('make template', createTemplateFrom, many(targets));
    const template = this.project.templates.get(id);
    if (template && refersToItsParts(this.project, this.components, template)) {
      this.notify({ key: 'spawn.cannotRefer', params: { name: displayName(template) } });
    }
    return id;
  }

  createVariant(templateId: string): string {
    return this.#run('create variant', createVariant, templateId);
  }

  /** Animation paths follow. A name that one of them could not lead to is refused. */
  rename(target: Target, name: string): void {
    this.transact('rename', () => this.#runOn('rename', rename, target, name), {
      broken: 'refuse',
    });
  }

  /** Returns the copies, moved by `offset`. References among the originals point at the copies. */
  duplicate(targets: Target | Iterable<Target>, offset?: Point): Target[] {
    return this.#run('duplicate', duplicate, many(targets), offset);
  }

  /** Puts actors, or parts of one template, under a new one at their middle, and returns that. */
  group(targets: Target | Iterable<Target>): Target {
    return this.#run('group', group, many(targets));
  }

  /** Puts each group's children in its place, and returns them. A group has only a Transform. */
  ungroup(targets: Target | Iterable<Target>): Target[] {
    return this.#run('ungroup', ungroup, many(targets));
  }

  /** Deletes actors and templates, with all that is under them. */
  delete(targets: Target | Iterable<Target>): void {
    this.#run('delete', deleteTargets, many(targets));
  }

  /** Also removes its instances from every scene. Its variants and nested uses become independent. */
  deleteTemplate(id: string): void {
    this.delete({ template: id });
  }

  describeDeletion(templateIds: readonly string[]): Deletion {
    const targets = templateIds.map((template) => ({ template }));
    const references = this.#document.tryOut(
      (tx) => deleteTargets(tx, targets),
      (change) => this.#brokenBy(change),
    );
    return { ...describeDeletion(this.project, templateIds), references };
  }

  /** Reparents or reorders, before the sibling `beforeId` or else last. Keeps world positions. */
  moveActor(targets: Target | Iterable<Target>, parentId: string | null, beforeId?: string): void {
    this.#run('move', move, many(targets), parentId, beforeId);
  }

  /** Keeps every id and every instance. */
  moveTemplate(id: string, parentId: string | null, beforeId?: string): void {
    this.moveActor({ template: id }, parentId, beforeId);
  }

  worldMatrix(target: Target): Matrix {
    const recording = this.#recordingOf(target, 'Transform');
    if (recording) return recording.worldMatrix(target);
    const [scope, { id }] = locate(this.project, target);
    return worldMatrixOf(this.project, scope, id);
  }

  setWorldPosition(target: Target, point: Point): void {
    const recording = this.#recordingOf(target, 'Transform');
    if (recording) recording.setWorldPosition(target, point);
    else this.#runOn('move', setWorldPosition, target, point);
  }

  /** Exact unless the parent would need the child sheared, and then the position still is. */
  setWorldMatrix(target: Target, matrix: Matrix): void {
    const recording = this.#recordingOf(target, 'Transform');
    if (recording) recording.setWorldMatrix(target, matrix);
    else this.#runOn('transform', setWorldMatrix, target, matrix);
  }

  /** Starts from the defaults, and a Collider fits the view. On an instance, it replaces the template's component whole. */
  addComponent(target: Target, component: ComponentName): void {
    const name = nameOf(component);
    if (typeof component === 'object' && !this.components.get(name))
      this.components.define(component);
    this.#runOn('add component', addComponent, target, name);
  }

  /** Removing an override brings the template's component back. */
  removeComponent(target: Target, component: ComponentName): void {
    this.#runOn('remove component', removeComponent, target, nameOf(component));
  }

  /**
   * `field` is a key, or a path into lists and structs: `['states', 0, 'speed']`. On an inherited
   * component, overrides that top-level field only. Undefined removes an optional field or an item.
   */
  setField(
    target: Target,
    component: ComponentName,
    field: string | FieldPath,
    value: unknown,
  ): void {
    const name = nameOf(component);
    const recording = this.#recordingOf(target, name);
    if (recording) recording.setField(target, name, field, value);
    else this.#runOn('set field', setField, target, name, field, value);
  }

  /** Sets all of a component's fields, adding the component if need be. */
  setConfig(target: Target, component: ComponentName, config: object): void {
    this.#runOn('set component', setConfig, target, nameOf(component), config);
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
    this.#run('revert', revert, override);
  }

  /** Leaves the root's Transform alone. */
  revertAll(target: Target): void {
    this.#run('revert', revertAll, target);
  }

  /** Goes back to another version of the whole project. Unlike `open`, it can be undone. */
  revertTo(version: Project): void {
    this.#run('revert', revertTo, version);
  }

  /** The templates that an override can be applied to, nearest first. */
  applyLevels(override: Override): NodeRecord[] {
    return applyLevels(this.project, override);
  }

  /** Moves an override into one of its `applyLevels`, by default the nearest. */
  apply(override: Override, templateId?: string): void {
    this.#run('apply', apply, override, templateId);
  }

  /** `templateId` is the target's template or one of its bases. Leaves the root's Transform alone. */
  applyAll(target: Target, templateId?: string): void {
    this.#run('apply', applyAll, target, templateId);
  }

  /** How many other instances `apply` or `applyAll` would change. Throws where they would. */
  countApplied(what: Override | Target, templateId?: string): number {
    const command: Command =
      'kind' in what ? (tx) => apply(tx, what, templateId) : (tx) => applyAll(tx, what, templateId);
    const change = this.#document.tryOut(command, (tried) => tried);
    return countReached(this.project, 'kind' in what ? what.target : what, change);
  }

  /** Ends a difference from the template that another tool made: takes the template's values, or keeps the copy's. */
  settleCopy(target: Target, component: string, how: 'follow' | 'keep'): void {
    this.#runOn('settle copy', settleCopy, target, component, how);
  }

  /** Cuts an instance or a variant loose. What is built stays, and nested templates stay linked. */
  unpack(target: Target): void {
    this.#runOn('unpack', unpack, target);
  }

  /** Keeps ids, order, placement and overrides. Also relinks an instance whose template is missing. */
  replaceTemplate(targets: Target | Iterable<Target>, templateId: string): void {
    this.#run('replace', replaceTemplate, many(targets), templateId);
  }

  /** The actors in all scenes that follow a template, directly or through variants and nesting. */
  usages(templateId: string): Target[] {
    return usages(this.project, templateId);
  }

  /** Gives a record an id of its own and both its lists, where the file did not. */
  repair(target: Target | { scene: string }): void {
    this.#run('repair', repair, target);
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
    const clipping = readClipping(text, this.project.numbers);
    const { cut } = this.view.state;
    const isOwnCut = clipping.cutId === this.#cutId;
    const pasted = this.#run('paste', paste, clipping, destination, isOwnCut ? cut : []);
    this.view.set({ cut: TargetSet.empty });
    return pasted;
  }

  createScene(name = 'Scene'): string {
    return this.#run('create scene', createScene, name);
  }

  renameScene(id: string, name: string): void {
    this.#run('rename scene', renameScene, id, name);
  }

  duplicateScene(id: string): string {
    return this.#run('duplicate scene', duplicateScene, id);
  }

  /** Before the scene `beforeId`, or else last. */
  moveScene(id: string, beforeId?: string): void {
    this.#run('move scene', moveScene, id, beforeId);
  }

  /** If it was the start scene, the first that is left takes over. The last cannot be deleted. */
  deleteScene(id: string): void {
    this.#run('delete scene', deleteScene, id);
  }

  setStartScene(id: string): void {
    this.#run('set start scene', setStartScene, id);
  }

  /** Changes a file's path wherever it is stored. What followed a template goes on following it. */
  replaceAsset(oldPath: string, newPath: string): void {
    this.#run('replace asset', replaceAsset, oldPath, newPath);
  }

  /** Keeps an extension's value under a key that dacha ignores. Undefined removes it. See `dataOf`. */
  setData(owner: DataOwner, path: DataPath, value: unknown): void {
    this.#run('set data', setData, owner, path, value);
  }

  /** Sets one option of a system or of a global option group. Undefined removes it. */
  setOption(list: OptionList, name: string, key: string, value: unknown): void {
    this.#run('set option', setOption, list, name, key, value);
  }

  /** Adds a system with its default options, in its usual place, and any others that it needs. */
  addSystem(name: string): void {
    this.#run('add system', addSystem, name);
  }

  removeSystem(name: string): void {
    this.#run('remove system', removeSystem, name);
  }

  /** Systems run in their order. Puts one before the system `before`, or else last. */
  moveSystem(name: string, before?: string): void {
    this.#run('move system', moveSystem, name, before);
  }

  /** Replaces the `assets` list of dacha 0.19. */
  setAssetList(assets: readonly ListedAsset[]): void {
    this.#run('set assets', setAssetList, assets);
  }

  /** A layer that keeps its id under a new name is renamed wherever it is used. */
  setSortingLayers(layers: readonly Layer[]): void {
    this.#run('set layers', setSortingLayers, layers);
  }

  #recordingOf(target: Target, component: string): Recording | undefined {
    const recording = this.#recording;
    return recording?.takes(target, component) ? recording : undefined;
  }

  #checkEditable(): void {
    if (this.editable) return;
    throw new ProjectError(this.#readonly ? 'refused.readonly' : 'refused.playing');
  }

  /** One step, or part of the step or gesture that it is called from. */
  #run<Args extends unknown[], Result>(
    label: string,
    command: (tx: Transaction, ...args: Args) => Result,
    ...args: Args
  ): Result {
    return this.transact(label, () => this.#document.run((tx) => command(tx, ...args)));
  }

  #runOn<Args extends unknown[]>(
    label: string,
    command: (tx: Transaction, scope: Scope, record: NodeRecord, ...args: Args) => void,
    target: Target,
    ...args: Args
  ): void {
    this.#run(label, (tx) => command(tx, ...locate(tx.project, target), ...args));
  }

  #brokenBy(change: Change): BrokenReference[] {
    return brokenReferences(this.project, this.components, change);
  }

  /** Subscribers hear nothing until the resolvers and the view state agree with the project. */
  #announce(made: readonly Made<Place>[]): void {
    this.#listeners.hold(() => {
      for (const { change, origin, label, place } of made) {
        this.#listeners.emit({ type: 'change', change, origin, label });
        // Another writer may have removed what was selected at that place.
        const stale = staleViewValues(
          { ...this.view.state, ...place },
          this.project,
          place ? undefined : change,
        );
        this.view.set({ ...place, ...stale });
        this.#saved.note(change, origin, this.revision);
        if (origin !== 'commit') this.#resolvers.update(change);
      }
    });
  }
}
