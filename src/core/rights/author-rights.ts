import { CONFLICTS_KEY } from '../merge/conflict-format.js';
import type { Message } from '../messages/format.js';
import type { RecordEdit } from '../model/change.js';
import { jsonEqual, objectsIn, withKey, type JsonObject } from '../model/json.js';
import { splitName } from '../model/name-index.js';
import { ownComponent, ownData, ownsAnyField, ownsNothing, ownsPlace } from '../model/own.js';
import { displayName, storedId, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { standInFor } from '../resolve/stand-ins.js';
import { OwnEdits, type OwnEdit } from '../versions/own-edits.js';
import { SCENES, type AnyScope } from '../versions/scopes.js';

export const EDIT_KINDS = [
  'place',
  'create',
  'delete',
  'rename',
  'arrange',
  'replace',
  'data',
  'templates',
  'scenes',
  'settings',
] as const;

export type EditKind = (typeof EDIT_KINDS)[number];

/** What an author may do. Whatever it does not name is refused. */
export interface AuthorRights {
  readonly edits?: readonly EditKind[];
  /** The components that can be edited, added and removed. Moving an actor edits its `Transform`. */
  readonly components?: readonly string[] | 'all';
}

/** A right that an edit needs. */
type Need = EditKind | { readonly component: string };

const NEEDS_BY_PATH: Readonly<Record<string, EditKind>> = {
  name: 'rename',
  parentId: 'arrange',
  templateId: 'replace',
  data: 'data',
};

function needOf({ path: [first, step] }: OwnEdit): Need {
  return NEEDS_BY_PATH[first as string] ?? { component: (step as { name: string }).name };
}

/** Judges the difference between the stored version of a project and another by an author's rights. */
export class RightsJudge {
  readonly #rights: AuthorRights;
  readonly #stored: ProjectReader;
  readonly #project: ProjectReader;
  readonly #ownEdits: OwnEdits;

  constructor(rights: AuthorRights, stored: ProjectReader, project: ProjectReader) {
    this.#rights = rights;
    this.#stored = stored;
    this.#project = project;
    this.#ownEdits = new OwnEdits(stored, project);
  }

  /** Why the author may not make this edit of the stored record, if they may not. */
  record(scope: AnyScope, edit: RecordEdit): Message | undefined {
    const { before, after } = edit;
    if (before === after) return undefined;
    const name = displayName(before ?? after!);
    for (const need of this.#needs(scope, edit)) {
      if (this.#has(need)) continue;
      return typeof need === 'string'
        ? { key: `rights.${need}`, params: { name } }
        : { key: 'rights.component', params: { name, ...need } };
    }
    return undefined;
  }

  /** Anybody may resolve a conflict, but not make one up. */
  settings(before: JsonObject, after: JsonObject): Message | undefined {
    const known = objectsIn(before[CONFLICTS_KEY]);
    const conflicts = after[CONFLICTS_KEY] ?? [];
    const left = objectsIn(conflicts).filter((one) => known.some((old) => jsonEqual(old, one)));
    const isSame =
      jsonEqual(conflicts, left) &&
      jsonEqual(withKey(before, CONFLICTS_KEY, []), withKey(after, CONFLICTS_KEY, []));
    return isSame || this.#has('settings') ? undefined : { key: 'rights.settings' };
  }

  #has(need: Need): boolean {
    const { edits = [], components = [] } = this.#rights;
    if (typeof need === 'string') return edits.includes(need);
    return components === 'all' || components.includes(need.component);
  }

  *#needs(scope: AnyScope, { before, after }: RecordEdit): Generator<Need> {
    if (scope === SCENES) return yield 'scenes';
    if (!before) return yield* this.#needsToAdd(scope, after!);
    if (!after)
      return yield* scope === null ? (['templates', 'delete'] as const) : ['delete' as const];
    const needs = this.#ownEdits.of(scope, before, after).map(needOf);
    const isReordered = before.parentId === after.parentId && before.order !== after.order;
    if (isReordered) needs.push('arrange');
    if (storedId(before) !== storedId(after)) needs.push('data');
    if (scope === null && needs.length) yield 'templates';
    yield* needs;
  }

  *#needsToAdd(scope: Scope, record: NodeRecord): Generator<Need> {
    const project = this.#project;
    const tree = project.tree(scope);
    const template = project.templates.get(record.templateId);
    if (scope === null) yield 'templates';
    const isPlaced = ownsPlace(project, scope, record);
    if (!template) yield 'create';
    else if (isPlaced || this.#stored.templates.has(template.id)) yield 'place';

    if (template) {
      const children = project.templates.children(template.id);
      if (children.some(({ id }) => !standInFor(tree, record.id, id))) yield 'delete';
      if (ownsNothing(project, scope, record)) return;
      if (splitName(record.name)[0] !== splitName(template.name)[0]) yield 'rename';
    }
    if (!jsonEqual(ownData(record), {})) yield 'data';
    for (const { name } of record.components) {
      const comesWithPlacing = isPlaced && name === 'Transform';
      const isOwn = ownsAnyField(ownComponent(project, scope, record, name));
      if (isOwn && !comesWithPlacing) yield { component: name };
    }
  }
}
