import { formatPath } from '../components/field-values.js';
import { checkLimit, limits } from '../limits.js';
import { deriveId } from '../model/ids.js';
import { isList, isObject, jsonEqual, type Json, type JsonObject } from '../model/json.js';
import { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import {
  displayName,
  NO_COMPONENTS,
  type ComponentEntry,
  type Layout,
  type NodeRecord,
} from '../model/record.js';
import { initialOrder } from '../model/sibling-order.js';
import { ProjectError } from '../project-error.js';
import { templateChain } from '../resolve/lineage.js';
import { describeType } from './parse-json.js';
import { ACTOR, SCENE, TEMPLATE, type RecordKeys } from './record-keys.js';

function checkDepth(value: Json | undefined, depth = 0): void {
  if (typeof value !== 'object') return;
  if (depth > limits.valueDepth) checkLimit('valueDepth', depth);
  if (isList(value)) for (const item of value) checkDepth(item, depth + 1);
  else for (const key in value) checkDepth(value[key], depth + 1);
}

/** For a record whose own id is missing or taken. All who open the file must come to the same one. */
function standInId(tree: RecordTree, parentId: string | null, index: number): string {
  let id = deriveId(parentId ?? '', String(index));
  while (tree.has(id)) id = deriveId(id, '');
  return id;
}

/** Whether a record has a member for this value, so that its layout need not keep it. */
function isHeld({ link, children }: RecordKeys, key: string, value: Json): boolean {
  if (key === 'name' || key === link) return typeof value === 'string' && value !== '';
  return (key === children || (key === 'components' && link !== undefined)) && isList(value);
}

/** Checks the shape of a parsed file while turning it into records, in one pass. */
class ProjectReader {
  readonly project = new Project();
  readonly #path: (string | number)[] = [];
  /** Nearly all records are spelled in one of a few ways, and share a layout. */
  readonly #layouts: Layout[] = [];
  #actorCount = 0;

  read(root: JsonObject, scenesKey: string): void {
    const { project } = this;
    for (const key of ['systems', 'globalOptions']) this.#list(root, key);
    this.#readChildren(project.templates, TEMPLATE, root, 'templates', null, 0);
    for (const { templateId } of project.templates.values()) {
      checkLimit('nesting', templateChain(project, templateId).length);
    }
    this.#readChildren(project.scenes, SCENE, root, scenesKey, null, 0);
    project.settings = {
      ...root,
      [scenesKey]: [],
      ...(isList(root.templates) && { templates: [] }),
    };
    for (const value of Object.values(project.settings)) checkDepth(value);
  }

  #readChildren(
    tree: RecordTree,
    keys: RecordKeys,
    parent: JsonObject,
    listKey: string,
    parentId: string | null,
    depth: number,
  ): void {
    const items = this.#list(parent, listKey);
    if (!items.length) return;
    checkLimit('nesting', depth);
    if (keys === ACTOR) checkLimit('actors', (this.#actorCount += items.length));
    if (keys === TEMPLATE) checkLimit('templates', tree.size + items.length);

    const indexAt = this.#path.push(listKey, 0) - 1;
    const records = items.map((item, index) => {
      this.#path[indexAt] = index;
      if (!isObject(item)) throw this.#wrongType('object', item);
      const record = this.#readRecord(tree, keys, item, parentId, index);
      tree.register(record);
      if (keys === SCENE) {
        this.#readChildren(this.project.tree(record.id), ACTOR, item, keys.children, null, 0);
      } else {
        this.#readChildren(tree, keys, item, keys.children, record.id, depth + 1);
      }
      return record;
    });
    this.#path.length -= 2;
    tree.adoptChildren(parentId, records);
  }

  #readRecord(
    tree: RecordTree,
    keys: RecordKeys,
    item: JsonObject,
    parentId: string | null,
    index: number,
  ): NodeRecord {
    // The engine makes up an id for an actor that has none.
    const id = keys === ACTOR ? (item.id ?? '') : item.id;
    if (typeof id !== 'string') throw this.#wrongType('string', id, 'id');
    const namesake = tree.get(id);
    if (keys === TEMPLATE && namesake) {
      const params = { path: formatPath(this.#path), id, name: displayName(namesake) };
      throw new ProjectError('file.repeatedTemplate', params);
    }
    const link = (keys.link && item[keys.link]) ?? '';
    if (keys === ACTOR && typeof link !== 'string')
      throw this.#wrongType('string', link, keys.link!);

    const idHolds = !namesake && (id !== '' || keys !== ACTOR);
    return {
      id: idHolds ? id : standInId(tree, parentId, index),
      name: typeof item.name === 'string' ? item.name : '',
      parentId,
      order: initialOrder(index),
      // Where the template exists, share its id's string instead of keeping one per instance.
      templateId:
        typeof link === 'string' && link
          ? (this.project.templates.get(link)?.id ?? link)
          : undefined,
      components: keys === SCENE ? NO_COMPONENTS : this.#readComponents(item),
      layout: this.#readLayout(keys, item, idHolds),
    };
  }

  #readComponents(item: JsonObject): readonly ComponentEntry[] {
    const entries = this.#list(item, 'components');
    entries.forEach((entry, index) => {
      if (!isObject(entry)) throw this.#wrongType('object', entry, 'components', index);
      if (typeof entry.name !== 'string') {
        throw this.#wrongType('string', entry.name, 'components', index, 'name');
      }
      checkDepth(entry, -2);
    });
    return entries.length ? (entries as unknown as ComponentEntry[]) : NO_COMPONENTS;
  }

  #readLayout(kind: RecordKeys, item: JsonObject, idHolds: boolean): Layout {
    const keys = Object.keys(item);
    let rest: [string, Json][] | undefined;
    for (const key of keys) {
      const value = item[key]!;
      if (key === 'id' ? idHolds : isHeld(kind, key, value)) continue;
      checkDepth(value);
      (rest ??= []).push([key, value]);
    }
    if (rest) return { keys, rest: Object.fromEntries(rest) };
    let layout = this.#layouts.find((known) => jsonEqual(known.keys, keys));
    if (!layout) this.#layouts.push((layout = { keys, rest: {} }));
    return layout;
  }

  #list(parent: JsonObject, key: string): readonly Json[] {
    const list = parent[key] ?? [];
    if (!isList(list)) throw this.#wrongType('array', list, key);
    return list;
  }

  #wrongType(expected: string, found: unknown, ...more: (string | number)[]): ProjectError {
    return new ProjectError('file.wrongType', {
      path: formatPath([...this.#path, ...more]),
      expected: { key: `type.${expected}` },
      found: describeType(found),
    });
  }
}

/** The project takes over `root`'s objects. Throws `ProjectError` when the shape is wrong. */
export function readProject(root: Json, scenesKey = 'scenes'): Project {
  if (!isObject(root) || (root[scenesKey] ?? null) === null)
    throw new ProjectError('file.notProject');
  const reader = new ProjectReader();
  reader.read(root, scenesKey);
  return reader.project;
}
