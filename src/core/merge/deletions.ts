import { jsonEqual, type Json } from '../model/json.js';
import { ownComponent, ownsField, ownsNothing, ownsPlace } from '../model/own.js';
import type { ComponentEntry, NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { builtComponents } from '../resolve/build.js';
import { OwnEdits } from '../versions/own-edits.js';
import { allEdits, editsIn, RecordMap, SCENES, treeIn, type AnyScope } from '../versions/scopes.js';
import type { Side } from './sides.js';
import { someText } from './texts.js';

export type RecordAt = readonly [scope: AnyScope, id: string];

/**
 * Finds what one side deleted and the other's work needs. A deletion is taken back whole: a branch
 * with all that was in it, and a template with its instances.
 */
export class ContestedDeletions {
  /** What the deleter chose to delete. Each is one conflict. */
  readonly roots: RecordAt[] = [];
  readonly #deleter: Side;
  readonly #keeper: Side;
  /** The records that went with each root. */
  readonly #members = new RecordMap<RecordAt[]>();
  readonly #rootOf = new RecordMap<RecordAt>();
  readonly #restored = new RecordMap<true>();

  constructor(deleter: Side, keeper: Side) {
    this.#deleter = deleter;
    this.#keeper = keeper;
    let hasDeletions = false;
    for (const [scope, id] of allEdits(deleter.change)) {
      if (!this.#isDeleted(scope, id)) continue;
      hasDeletions = true;
      const root = this.#findRoot(scope, id);
      if (!this.#members.get(...root)?.push([scope, id])) this.#members.set(...root, [[scope, id]]);
    }
    if (hasDeletions) this.#restoreNeeded();
  }

  /** The deleter's record, as if the contested deletions had not been made. */
  record(scope: AnyScope, id: string): NodeRecord | undefined {
    const { base, project } = this.#deleter;
    const [before, after] = [treeIn(base, scope).get(id), this.#deleter.record(scope, id)];
    if (!after) return this.#restored.has(scope, id) ? before : undefined;
    const wasCutLoose =
      scope !== SCENES &&
      before?.templateId &&
      !after.templateId &&
      this.#restored.has(null, before.templateId) &&
      jsonEqual(
        Object.fromEntries(builtComponents(base, scope, before)),
        Object.fromEntries(builtComponents(project, scope, after)),
      );
    if (!wasCutLoose) return after;
    return { ...after, templateId: before.templateId, components: before.components };
  }

  #isDeleted(scope: AnyScope, id: string | null | undefined): id is string {
    const edit = editsIn(this.#deleter.change, scope)?.get(id!);
    return !!edit && !edit.after && !!this.#keeper.record(scope, id!);
  }

  /** The deleted records that the keeper's version of a record cannot do without. */
  #supports(scope: AnyScope, { parentId, templateId }: NodeRecord): RecordAt[] {
    const supports: RecordAt[] = [];
    if (this.#isDeleted(scope, parentId)) supports.push([scope, parentId]);
    if (typeof scope === 'string' && this.#isDeleted(SCENES, scope)) supports.push([SCENES, scope]);
    if (this.#isDeleted(null, templateId)) supports.push([null, templateId]);
    return supports;
  }

  #findRoot(scope: AnyScope, id: string): RecordAt {
    let root = this.#rootOf.get(scope, id);
    if (root) return root;
    // Noted first, since a file may hold a loop of bases.
    this.#rootOf.set(scope, id, (root = [scope, id]));
    const record = this.#keeper.record(scope, id)!;
    // A variant outlives its base, so one that is gone was deleted for itself.
    const isOwnChoice = scope === null && ownsPlace(this.#keeper.project, null, record);
    const [cause] = this.#supports(
      scope,
      isOwnChoice ? { ...record, templateId: undefined } : record,
    );
    if (cause) this.#rootOf.set(scope, id, (root = this.#findRoot(...cause)));
    return root;
  }

  #restoreNeeded(): void {
    const { base, project, change } = this.#keeper;
    const ownEdits = new OwnEdits(base, project);
    for (const [scope, id, { before, after }] of allEdits(change)) {
      if (!after) continue;
      if (!before) {
        if (scope !== SCENES && !ownsNothing(project, scope, after)) this.#needAdded(scope, after);
        continue;
      }
      if (before.parentId !== after.parentId) this.#needWayTo(scope, after.parentId);
      if (before.templateId !== after.templateId) this.#need(null, after.templateId);
      const namesDeleted = ({ config }: ComponentEntry): boolean =>
        someText(config, (text) => this.#isDeleted(scope, text) || this.#isDeleted(null, text));
      if (!this.#isDeleted(scope, id) && !after.components.some(namesDeleted)) continue;

      const edits = ownEdits.of(scope, before, after);
      if (edits.length) this.#need(scope, id);
      for (const { path, to } of edits) if (path[0] === 'components') this.#needNamed(scope, to);
    }
    const { startSceneId } = project.settings;
    if (startSceneId !== base.settings.startSceneId) this.#need(SCENES, startSceneId as string);
  }

  #needAdded(scope: Scope, record: NodeRecord): void {
    this.#needWayTo(scope, record.parentId);
    this.#need(null, record.templateId);
    for (const { name } of record.components) {
      const component = ownComponent(this.#keeper.project, scope, record, name)!;
      for (const [field, value] of Object.entries(component.config)) {
        if (ownsField(component, field)) this.#needNamed(scope, value);
      }
    }
  }

  /** A parent may itself be new, and have come along with one that was deleted. */
  #needWayTo(scope: AnyScope, parentId: string | null): void {
    const { base, project } = this.#keeper;
    let parent = treeIn(project, scope).get(parentId);
    while (parent && !treeIn(base, scope).has(parent.id)) {
      this.#need(null, parent.templateId);
      parent = treeIn(project, scope).get(parent.parentId);
    }
    this.#need(scope, parent?.id);
    if (typeof scope === 'string') this.#need(SCENES, scope);
  }

  /** The actors and templates that a value refers to. */
  #needNamed(scope: AnyScope, value: Json | undefined): void {
    someText(value, (text) => {
      this.#need(scope, text);
      this.#need(null, text);
      return false;
    });
  }

  #need(scope: AnyScope, id: string | undefined): void {
    if (!this.#isDeleted(scope, id) || this.#restored.has(scope, id)) return;
    const root = this.#findRoot(scope, id);
    const members = this.#members.get(...root)!;
    this.roots.push(root);
    for (const member of members) this.#restored.set(...member, true);
    for (const [where, memberId] of members) {
      const record = this.#keeper.record(where, memberId)!;
      this.#needWayTo(where, record.parentId);
      this.#need(null, record.templateId);
    }
  }
}
