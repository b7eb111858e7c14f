import { ChangeBuilder, invertChange } from '../changes/change-builder.js';
import { ProjectBefore } from '../document/project-before.js';
import type { Change } from '../model/change.js';
import { deriveId } from '../model/ids.js';
import { withKey, type JsonObject } from '../model/json.js';
import type { NodeRecord } from '../model/record.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { worldMatrixOf } from '../resolve/build.js';
import {
  allEdits,
  locateSubject,
  noteEdit,
  RecordMap,
  SCENES,
  treeIn,
  type AnyScope,
} from '../versions/scopes.js';
import type { Derivation } from './derivation.js';
import { spellingOf } from './derive-entries.js';
import { isSameJson, isSameRecord } from './derived-record.js';
import { withRenames } from './former-names.js';
import { IMPLIED_FORM, impliedJson, ownJson } from './own-form.js';
import { FORMER_NAMES, SETTINGS } from './project-values.js';
import type { StoredProject } from './stored-project.js';

type Located = readonly [scope: AnyScope, id: string];

const hasStandInId = ({ id, parentId, templateId }: NodeRecord): boolean =>
  parentId !== null && templateId !== undefined && id === deriveId(parentId, templateId);

/**
 * Writes the cells from which a change follows. It writes what is records' own, derives the project
 * again, and goes on with whatever still differs. So what the link pass did costs nothing to send, and
 * where deriving would not do the same, that one outcome is written down.
 */
export class ChangeSharer {
  readonly #stored: StoredProject;
  readonly #derivation: Derivation;
  /** From the project as the change left it to the derived one, which it has yet to become. */
  readonly #gap: ChangeBuilder;
  readonly #wanted: ProjectReader;
  readonly #formed = new RecordMap<true>();
  readonly #spelled = new RecordMap<true>();
  readonly #rescued: Located[] = [];
  #unformed = new RecordMap<true>();

  constructor(stored: StoredProject, derivation: Derivation, change: Change) {
    this.#stored = stored;
    this.#derivation = derivation;
    this.#gap = new ChangeBuilder().add(invertChange(change));
    this.#wanted = new ProjectBefore(derivation.project, this.#gap);
    if (change.settings) this.#writeSettings(change.settings.after);
  }

  /** Returns what the derived project has instead, in the rare case that no cells give the change. */
  run(): Change {
    const differing = this.#settle();
    // Nothing crossed this change, so it has rescued nothing. What it wants is simply there.
    const { rescues } = this.#derivation;
    const own = this.#rescued.filter(([scope, id]) => rescues.get(scope)?.has(id));
    // An earlier rescue still names what it lost, and may be all that keeps that from being deleted.
    const all = [...(differing ? rescues : [])].flatMap(([scope, kinds]) =>
      Array.from(kinds.keys(), (id): Located => [scope, id]),
    );
    for (const [scope, id] of [...own, ...all]) {
      const record = this.#want(scope, id);
      if (record) this.#writeForm(scope, record);
    }
    if (own.length || all.length) this.#settle();
    return this.#correction();
  }

  /** Writes until nothing differs, or nothing is left to try. Returns how many records still differ. */
  #settle(): number {
    for (;;) {
      const differing = this.#compare();
      if (!this.#writeForms(differing) && !this.#writeSpellings(differing)) return differing.length;
    }
  }

  #correction(): Change {
    const correction = new ChangeBuilder();
    const [before, after] = [this.#wanted.settings, this.#derivation.project.settings];
    if (!isSameJson(before, after)) correction.editSettings(before, after);
    for (const [scope, id, edit] of allEdits(this.#gap)) {
      noteEdit(correction, scope, id, { before: edit.before, after: this.#derived(scope, id) });
    }
    return correction;
  }

  #want(scope: AnyScope, id: string | null | undefined): NodeRecord | undefined {
    return (scope === SCENES ? this.#wanted.scenes : this.#wanted.tree(scope)).get(id);
  }

  #derived(scope: AnyScope, id: string): NodeRecord | undefined {
    return treeIn(this.#derivation.project, scope).get(id);
  }

  /** Derives again. Where a record comes out right, both projects then share the one object. */
  #compare(): Located[] {
    const { change, rescues } = this.#derivation.update();
    const gap = this.#gap.add(change);
    for (const { subject } of rescues) this.#rescued.push(locateSubject(subject));
    const differing: Located[] = [];
    for (const [scope, id, { before: wanted }] of allEdits(gap)) {
      const derived = this.#derived(scope, id);
      if (!isSameRecord(wanted, derived)) {
        differing.push([scope, id]);
        continue;
      }
      if (wanted) treeIn(this.#derivation.project, scope).write(id, wanted);
      noteEdit(gap, scope, id, { before: derived, after: wanted });
    }
    return differing;
  }

  #writeSettings(settings: JsonObject): void {
    const { values } = this.#stored;
    const before = this.#derivation.project.settings;
    values.update(SETTINGS, settings);
    values.update(FORMER_NAMES, withRenames(values.read(FORMER_NAMES) ?? {}, before, settings));
  }

  /** Tells whether any record was left to write. */
  #writeForms(differing: readonly Located[]): boolean {
    const unformed = differing.filter(([scope, id]) => !this.#formed.has(scope, id));
    this.#unformed = new RecordMap();
    for (const [scope, id] of unformed) this.#unformed.set(scope, id, true);
    const ready = unformed.filter(([scope, id]) => !this.#mayFollow(scope, id));
    // A file can hold a loop of bases, in which each would wait for the next.
    for (const [scope, id] of ready.length ? ready : unformed) {
      this.#formed.set(scope, id, true);
      const record = this.#want(scope, id);
      if (record) this.#writeForm(scope, record);
      else this.#delete(scope, this.#derived(scope, id)!);
    }
    return unformed.length > 0;
  }

  /** Whether the record may come right by itself, once its template or its parent is written. */
  #mayFollow(scope: AnyScope, id: string): boolean {
    const wanted = this.#want(scope, id);
    if (!wanted && this.#stored.tree(scope).get(id)?.isFirm) return false;
    const record = wanted ?? this.#derived(scope, id)!;
    if (this.#unformed.has(null, record.templateId!)) return true;
    return this.#unformed.has(scope, record.parentId!) && (!wanted || hasStandInId(record));
  }

  #writeForm(scope: AnyScope, record: NodeRecord): void {
    const { id, parentId, templateId } = record;
    const stored = this.#stored.tree(scope);
    const derived = this.#derived(scope, id);
    if (derived) this.#storeStandIn(scope, id);
    this.#storeStandIn(scope, parentId);
    this.#storeStandIn(null, templateId);

    const json = stored.values.read(id);
    const { name, frame, spelling, implied } = json ?? {};
    const old = stored.get(id) ?? derived;
    const isMoved = scope !== SCENES && parentId !== null && old && old.parentId !== parentId;
    const newFrame = isMoved ? worldMatrixOf(this.#wanted, scope, parentId) : frame;
    this.#write(scope, id, json, {
      ...(implied !== undefined && derived && { implied }),
      // A name is never taken away, since someone else may take away the template that gives one.
      ...(name !== undefined && { name: record.name }),
      ...ownJson(this.#wanted, scope, record),
      ...(newFrame !== undefined && { frame: newFrame }),
      ...(spelling !== undefined && { spelling }),
    });
  }

  #delete(scope: AnyScope, { id, parentId }: Pick<NodeRecord, 'id' | 'parentId'>): void {
    this.#storeStandIn(scope, id);
    const losesParent =
      parentId === null
        ? typeof scope === 'string' && !this.#want(SCENES, scope)
        : !this.#want(scope, parentId);
    const stored = this.#stored.tree(scope);
    stored.delete(id, losesParent ? 'withParent' : 'alone');
    // A stand-in goes with its template unmarked, and then what went with it would count as left behind.
    const parent = losesParent && stored.get(parentId);
    if (parent && parent.isImplied && !this.#formed.has(scope, parent.id)) {
      this.#formed.set(scope, parent.id, true);
      this.#delete(scope, parent);
    }
  }

  /** Gives a stand-in a cell, so that others can name it. All who do so write the same one. */
  #storeStandIn(scope: AnyScope, id: string | null | undefined): void {
    const { values } = this.#stored.tree(scope);
    if (typeof id !== 'string' || values.has(id)) return;
    const record = this.#derived(scope, id) ?? this.#want(scope, id);
    if (!record || !hasStandInId(record)) return;
    values.replace(id, impliedJson(record.parentId!, record.templateId!));
    this.#storeStandIn(scope, record.parentId);
    this.#storeStandIn(null, record.templateId);
  }

  /** Tells whether any record was left to write. A template's comes first, since its followers read it. */
  #writeSpellings(differing: readonly Located[]): boolean {
    const unspelled = differing.flatMap(([scope, id]) => {
      const [wanted, derived] = [this.#want(scope, id), this.#derived(scope, id)];
      const isDue = scope !== SCENES && wanted && derived && !this.#spelled.has(scope, id);
      return isDue ? { scope, wanted, derived } : [];
    });
    const templates = new Set(
      unspelled.flatMap(({ scope, wanted }) => (scope === null ? wanted.id : [])),
    );
    const ready = unspelled.filter(({ wanted }) => !templates.has(wanted.templateId!));
    for (const { scope, wanted, derived } of ready.length ? ready : unspelled) {
      const { id } = wanted;
      const stored = this.#stored.tree(scope);
      const sources = this.#derivation.sourcesOf(scope, derived);
      const spelling = spellingOf(stored.get(id) ?? IMPLIED_FORM, sources, wanted.components);
      this.#spelled.set(scope, id, true);
      this.#storeStandIn(scope, id);
      const json = stored.values.read(id)!;
      this.#write(scope, id, json, withKey(json, 'spelling', spelling));
    }
    return unspelled.length > 0;
  }

  #write(scope: AnyScope, id: string, old: JsonObject | undefined, json: JsonObject): void {
    const { values } = this.#stored.tree(scope);
    if (this.#isUnseen(scope, id)) values.replace(id, withKey(json, 'implied', undefined));
    else values.update(id, json, old);
  }

  /** Whether nobody else can be editing the record, so that one cell will do for it. */
  #isUnseen(scope: AnyScope, id: string): boolean {
    const { values } = this.#stored.tree(scope);
    if (!values.isNew(id)) return false;
    const { implied, place } = values.read(id) ?? {};
    return !implied || this.#isUnseen(scope, (place as string[])[0]!);
  }
}
