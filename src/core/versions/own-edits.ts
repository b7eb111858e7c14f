import { diffValues, valueAtSteps, type FieldEdit, type Step } from '../changes/field-edits.js';
import { isObject, ownValue, type Json } from '../model/json.js';
import {
  ownComponent,
  ownData,
  ownsAnyField,
  ownsField,
  ownsName,
  ownsPlace,
  type OwnComponent,
} from '../model/own.js';
import type { NodeRecord } from '../model/record.js';
import { audioGroups, sortingLayers } from '../model/settings.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { SCENES, type AnyScope } from './scopes.js';

/**
 * One thing that an author did to a record. The path starts with `name`, `parentId`, `templateId`,
 * `components` or `data`. A field's `from` and `to` are what the record builds.
 */
export interface OwnEdit extends FieldEdit {
  /** Set where the field, or the whole component, began or ceased to follow the template. */
  readonly follows?: boolean;
}

/** `diffValues` without the order of an object's keys, which means nothing. */
export function valueEdits(
  from: Json | undefined,
  to: Json | undefined,
  path: readonly Step[] = [],
): FieldEdit[] {
  return diffValues(from, to, path).filter(
    (edit) => !edit.order || !isObject(valueAtSteps(to, edit.path.slice(path.length))),
  );
}

function componentEdits(
  name: string,
  before: OwnComponent | undefined,
  after: OwnComponent | undefined,
): OwnEdit[] {
  const path = ['components', { name }];
  if (!ownsAnyField(before) && !ownsAnyField(after)) return [];
  if (!before || !after) return [{ path, from: before?.config, to: after?.config }];

  const isRelinked = !before.own !== !after.own;
  const fields = Object.keys({ ...before.config, ...after.config });
  const edits = fields.flatMap((field): OwnEdit[] => {
    const [wasOwn, isOwn] = [ownsField(before, field), ownsField(after, field)];
    if (!wasOwn && !isOwn) return [];
    const [from, to] = [ownValue(before.config, field), ownValue(after.config, field)];
    const fieldPath = [...path, 'config', field];
    const changes = valueEdits(from, to, fieldPath);
    if (changes.length || wasOwn === isOwn || isRelinked) return changes;
    return [{ path: fieldPath, from, to, follows: !isOwn }];
  });
  return isRelinked ? [{ path, follows: !!after.own }, ...edits] : edits;
}

/** Tells what an author did between two versions from what only followed from it. */
export class OwnEdits {
  readonly #before: ProjectReader;
  readonly #after: ProjectReader;
  /** The new names of renamed layers and groups, which the link pass wrote wherever they are used. */
  readonly #renamed = new Map<unknown, string>();

  constructor(before: ProjectReader, after: ProjectReader) {
    this.#before = before;
    this.#after = after;
    for (const itemsOf of [sortingLayers, audioGroups]) {
      const oldNames = new Map(itemsOf(before).map(({ id, name }) => [id, name]));
      for (const { id, name } of itemsOf(after)) {
        const oldName = id === undefined ? undefined : oldNames.get(id);
        if (oldName !== undefined && oldName !== name) this.#renamed.set(oldName, name);
      }
    }
  }

  /** A record's order among its siblings is not part of it. */
  of(scope: AnyScope, before: NodeRecord, after: NodeRecord): OwnEdit[] {
    const name = diffValues(before.name, after.name, ['name']);
    const data =
      before.layout === after.layout ? [] : valueEdits(ownData(before), ownData(after), ['data']);
    if (scope === SCENES) return [...name, ...data];

    const isOwn = (owns: typeof ownsName): boolean =>
      owns(this.#before, scope, before) || owns(this.#after, scope, after);
    const parent = diffValues(before.parentId, after.parentId, ['parentId']);
    const entries =
      before.components === after.components ? [] : [...before.components, ...after.components];
    const components = [...new Set(entries.map((entry) => entry.name))].flatMap((component) =>
      componentEdits(
        component,
        ownComponent(this.#before, scope, before, component),
        ownComponent(this.#after, scope, after, component),
      ),
    );
    return [
      ...(name.length && isOwn(ownsName) ? name : []),
      ...(parent.length && (isOwn(ownsPlace) || this.#changesCopy(scope, before, after))
        ? parent
        : []),
      ...diffValues(before.templateId, after.templateId, ['templateId']),
      ...components.filter((edit) => !this.#followsRename(edit)),
      ...data,
    ];
  }

  /** Whether a child went to the same place in another copy of its template. */
  #changesCopy(scope: Scope, before: NodeRecord, after: NodeRecord): boolean {
    const oldParent = this.#before.tree(scope).get(before.parentId);
    return oldParent?.templateId === this.#after.tree(scope).get(after.parentId)?.templateId;
  }

  #followsRename({ path, from, to }: OwnEdit): boolean {
    const field = path.at(-1);
    if (field !== 'sortingLayer' && field !== 'group') return false;
    return to !== undefined && this.#renamed.get(from ?? 'default') === to;
  }
}
