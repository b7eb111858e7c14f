import type { FieldEdit } from '../changes/field-edits.js';
import { CONFLICTS_KEY } from '../merge/conflict-format.js';
import { formatMessage, type Message, type MessageParams } from '../messages/format.js';
import { coreMessages } from '../messages/table.js';
import type { Change } from '../model/change.js';
import { objectsIn, withKey, type Json, type JsonObject } from '../model/json.js';
import { ownsName, ownsPlace } from '../model/own.js';
import type { Project } from '../model/project.js';
import { displayName, NO_COMPONENTS, NODE_LAYOUT, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { changeBetween } from '../versions/change-between.js';
import { comparable, toProject, type Version } from '../versions/comparable.js';
import { OwnEdits, valueEdits, type OwnEdit } from '../versions/own-edits.js';
import { allEdits, SCENES, subjectIn, treeIn } from '../versions/scopes.js';
import type { AnyScope, Subject } from '../versions/scopes.js';
import { countFollowing } from './count-following.js';
import { pathLabel, pathRoot, recordLabel, valueLabel } from './wording.js';

export type DifferenceKind = 'added' | 'removed' | 'renamed' | 'moved' | 'changed' | 'setting';

/** One thing that an author did. What only follows from it is not listed. */
export interface Difference {
  readonly kind: DifferenceKind;
  /** One line of English: `Level 1 > Turret 3: Transform.offsetX 0 → 5`. */
  readonly text: string;
  /** The line's two halves, which can be translated. */
  readonly where: Message | string;
  readonly what: Message;
  /** Missing for a setting. What was removed is in the earlier version only. */
  readonly target?: Subject;
  /** For a template, how many actors the edit reaches. */
  readonly instances?: number;
}

type Line = Omit<Difference, 'text'>;

/** Under this key, extensions keep what they remember for themselves and no author did. */
const BOOKKEEPING_KEY = 'bookkeeping';

const says = (key: keyof typeof coreMessages, params?: MessageParams): Message => ({ key, params });

class Differ {
  readonly lines: Line[] = [];
  readonly #before: Project;
  readonly #after: Project;
  readonly #ownEdits: OwnEdits;

  constructor(before: Project, after: Project) {
    this.#before = before;
    this.#after = after;
    this.#ownEdits = new OwnEdits(before, after);
  }

  read(change: Change): void {
    for (const [scope, , { before, after }] of allEdits(change)) {
      if (!after) this.#removed(scope, before!);
      else if (!before) this.#added(scope, after);
      else this.#edited(scope, before, after);
    }
    if (change.settings) this.#settings(change.settings.before, change.settings.after);
  }

  /** Whether the record's parent, or its scene, is missing from `other` too. */
  #goesWithParent(other: Project, scope: AnyScope, { parentId }: NodeRecord): boolean {
    if (parentId !== null) return !treeIn(other, scope).has(parentId);
    return typeof scope === 'string' && !other.scenes.has(scope);
  }

  /** Whether a child is in `project` alone because its template is, or because its parent was relinked. */
  #goesWithTemplate(project: Project, other: Project, scope: Scope, record: NodeRecord): boolean {
    if (ownsPlace(project, scope, record)) return false;
    const parentTemplateId = other.tree(scope).get(record.parentId)?.templateId;
    return (
      !parentTemplateId || other.templates.get(record.templateId)?.parentId !== parentTemplateId
    );
  }

  #added(scope: AnyScope, record: NodeRecord): void {
    const [before, after] = [this.#before, this.#after];
    if (this.#goesWithParent(before, scope, record)) return;
    if (scope !== SCENES && this.#goesWithTemplate(after, before, scope, record)) {
      const name = ownsName(after, scope, record)
        ? after.templates.get(record.templateId)!.name
        : record.name;
      const inherited = { ...record, name, components: NO_COMPONENTS, layout: NODE_LAYOUT };
      return this.#edited(scope, inherited, record);
    }
    const template = after.templates.get(record.templateId);
    const what = template
      ? says('diff.addedFrom', { name: displayName(template) })
      : says('diff.added');
    const reach = scope === null && record.parentId ? countFollowing(after, record.id, []) : 0;
    this.#add('added', after, scope, record, what, reach);
  }

  #removed(scope: AnyScope, record: NodeRecord): void {
    const [before, after] = [this.#before, this.#after];
    if (this.#goesWithParent(after, scope, record)) return;
    const { templateId = '' } = record;
    const lostTemplate = before.templates.has(templateId) && !after.templates.has(templateId);
    if (typeof scope === 'string' && lostTemplate) return;
    if (scope !== SCENES && this.#goesWithTemplate(before, after, scope, record)) return;
    const reach = scope === null ? countFollowing(before, record.id, []) : 0;
    this.#add('removed', before, scope, record, says('diff.removed'), reach);
  }

  #edited(scope: AnyScope, before: NodeRecord, after: NodeRecord): void {
    const project = this.#after;
    const reachOf = (path: OwnEdit['path']): number => {
      const passesOn = path[0] === 'components' || (path[0] !== 'data' && after.parentId !== null);
      return scope === null && passesOn ? countFollowing(project, after.id, path) : 0;
    };
    const edits = this.#ownEdits.of(scope, before, after);
    const isRelinked = before.templateId !== after.templateId;
    for (const edit of edits) {
      if (edit.path[0] === 'data' && edit.path[1] === BOOKKEEPING_KEY) continue;
      // Unpacking makes every component the record's own, and its one line says so.
      if (isRelinked && edit.follows !== undefined) continue;
      const [kind, what] = this.#wordEdit(scope, before, after, edit);
      this.#add(kind, project, scope, after, what, reachOf(edit.path));
    }
    if (before.parentId === after.parentId && before.order !== after.order) {
      if (this.#followedReorder(scope, after)) return;
      this.#add('moved', project, scope, after, says('diff.reordered'), reachOf([]));
    }
  }

  #followedReorder(scope: AnyScope, record: NodeRecord): boolean {
    if (scope === SCENES || ownsPlace(this.#after, scope, record)) return false;
    const { parentId } = this.#after.templates.get(record.templateId)!;
    const order = ({ templates }: Project): string =>
      JSON.stringify(templates.children(parentId).map(({ id }) => id));
    return order(this.#before) !== order(this.#after);
  }

  #wordEdit(
    scope: AnyScope,
    before: NodeRecord,
    after: NodeRecord,
    edit: OwnEdit,
  ): [DifferenceKind, Message] {
    const { path, follows } = edit;
    const label = (value: Json | undefined): Message | string =>
      valueLabel([this.#after, this.#before], scope, value);
    if (path[0] === 'name') return ['renamed', says('diff.renamed', { name: displayName(before) })];
    if (path[0] === 'parentId') {
      const key = before.parentId === null ? 'diff.movedFromTop' : 'diff.moved';
      return ['moved', says(key, { parent: label(before.parentId) })];
    }
    if (path[0] === 'templateId') {
      const key = !edit.to ? 'diff.unpacked' : edit.from ? 'diff.replaced' : 'diff.linked';
      return ['changed', says(key, { from: label(edit.from), to: label(edit.to) })];
    }
    const field = pathLabel(path, [pathRoot(after), pathRoot(before)]);
    if (follows === undefined) return ['changed', this.#wordValue(scope, field, edit)];
    return ['changed', says(follows ? 'diff.follows' : 'diff.overridden', { field })];
  }

  #wordValue(scope: AnyScope, field: string, { path, from, to, order }: FieldEdit): Message {
    if (order) return says('diff.fieldReordered', { field });
    const isItem = typeof path.at(-1) === 'object';
    if (isItem && (from === undefined || to === undefined)) {
      return says(to === undefined ? 'diff.fieldRemoved' : 'diff.fieldAdded', { field });
    }
    const projects = [this.#after, this.#before];
    const [old, now] = [from, to].map((value) => valueLabel(projects, scope, value));
    return says('diff.field', { field, from: old!, to: now! });
  }

  #settings(before: JsonObject, after: JsonObject): void {
    const where = says('diff.project');
    const [from, to] = [before, after].map((all) => withKey(all, CONFLICTS_KEY, undefined));
    for (const edit of valueEdits(from, to)) {
      if (edit.path[0] === BOOKKEEPING_KEY) continue;
      const what = this.#wordValue(SCENES, pathLabel(edit.path, [to, from]), edit);
      this.lines.push({ kind: 'setting', where, what });
    }
    const [had, has] = [before, after].map((all) => objectsIn(all[CONFLICTS_KEY]).length);
    if (had === has) return;
    this.lines.push({
      kind: 'setting',
      where,
      what: says('diff.conflicts', { from: had!, to: has! }),
    });
  }

  #add(
    kind: DifferenceKind,
    project: Project,
    scope: AnyScope,
    record: NodeRecord,
    what: Message,
    instances: number,
  ): void {
    this.lines.push({
      kind,
      where: recordLabel(project, scope, record),
      what: instances ? says('diff.reach', { what, count: instances }) : what,
      target: subjectIn(scope, record.id),
      ...(scope === null && { instances }),
    });
  }
}

/** `diffProjects` for two versions that are `comparable` already. */
export function diffComparable(before: Project, after: Project): Difference[] {
  const differ = new Differ(before, after);
  differ.read(changeBetween(before, after));
  return differ.lines.map((line) => {
    const { where, what } = line;
    return { ...line, text: formatMessage(coreMessages, says('diff.line', { where, what })) };
  });
}

/** What changed from one version to another, in users' words. Targets are those of `after`. */
export function diffProjects(before: Version, after: Version): Difference[] {
  const now = toProject(after);
  return diffComparable(comparable(now, before), now);
}
