import { formatPath } from '../components/field-values.js';
import type { ComponentRegistry } from '../components/registry.js';
import { allRecords } from '../components/uses.js';
import { valueAt } from '../components/value-path.js';
import { ProjectBefore } from '../document/project-before.js';
import type { Message } from '../messages/format.js';
import type { Change } from '../model/change.js';
import { isObject, jsonEqual, objectsIn } from '../model/json.js';
import type { Project } from '../model/project.js';
import { displayName, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { builtComponent, builtComponents } from '../resolve/build.js';
import { templateChain, type Located } from '../resolve/lineage.js';
import { candidatesIn } from './candidates.js';
import { astrayHolders } from './disturbed.js';
import { namedItems, ReferenceReader, type Reference } from './reference-reader.js';

/** A reference that led somewhere before an edit, and does not after it. */
export interface BrokenReference {
  /** The actor or template that holds it. Undefined for an option of a system. */
  readonly target: Target | undefined;
  readonly component: string;
  readonly path: Reference['path'];
  /** Names the holder, the field and what it referred to. */
  readonly message: Message;
}

const NAME_KINDS = ['sortingLayer', 'audioGroup', 'collisionLayer'] as const;

/** Whether a layer, a group or a scene is gone, which any record may have named. */
function losesSharedThing(project: Project, past: ProjectBefore, change: Change): boolean {
  if ([...change.scenes.values()].some(({ after }) => !after)) return true;
  return NAME_KINDS.some((kind) => {
    const ids = new Set(namedItems(project, kind).map(({ id }) => id));
    return namedItems(past, kind).some(({ id }) => !ids.has(id));
  });
}

/** The record as it was. An actor that was cut from one scene and pasted in another keeps its id. */
function formerSelf(
  past: ProjectBefore,
  change: Change,
  [scope, { id }]: Located,
): Located | undefined {
  const old = past.tree(scope).get(id);
  if (old || scope === null) return old && [scope, old];
  for (const [from, edits] of change.records) {
    const edit = edits.get(id);
    if (from !== null && edit?.before && !edit.after) return [from, edit.before];
  }
  return undefined;
}

function describeHolder(project: Project, scope: Scope, holder: NodeRecord): string {
  const scene = project.scenes.get(scope);
  const way = [holder, ...project.tree(scope).ancestors(holder), ...(scene ? [scene] : [])];
  return way.reverse().map(displayName).join(' › ');
}

type Broken = Pick<BrokenReference, 'component' | 'path'> & { kind: string; name: string };

function brokenIn(
  before: ReferenceReader,
  now: ReferenceReader,
  [oldScope, old]: Located,
  [scope, holder]: Located,
): Broken[] {
  return [...builtComponents(now.project, scope, holder)].flatMap(([component, config]) => {
    const oldConfig = builtComponent(before.project, oldScope, old, component);
    if (!oldConfig) return [];
    const oldReferences = before.references(oldScope, old, component, oldConfig);
    if (!oldReferences.length) return [];
    const oldMeanings = oldReferences.map((reference) => ({
      ...reference,
      meant: before.meaning(oldScope, old, reference),
    }));
    const index = (key: 'path' | 'value'): Map<string, (typeof oldMeanings)[number]> =>
      new Map(oldMeanings.map((reference) => [JSON.stringify(reference[key]), reference]));
    const [byValue, byPath] = [index('value'), index('path')];

    const references = now.references(scope, holder, component, config);
    // An id that names nothing any more may no longer look like a reference.
    const paths = new Set(references.map(({ path }) => JSON.stringify(path)));
    const faded = oldReferences.filter(
      ({ path, value }) => !paths.has(JSON.stringify(path)) && valueAt(config, path) === value,
    );

    return [...references, ...faded].flatMap((reference) => {
      const { path, value } = reference;
      const same = byValue.get(JSON.stringify(value));
      const { kind, meant } = same ?? byPath.get(JSON.stringify(path)) ?? {};
      const means = now.meaning(scope, holder, reference);
      // A path that now reaches a namesake is as wrong as one that reaches nothing.
      const isAstray = kind === 'path' && same && means?.id !== meant?.id;
      if (!kind || !meant || (means && !isAstray)) return [];
      return { component, path, kind, name: meant.name || meant.id };
    });
  });
}

/** Systems' options hold templates and scenes too. */
function brokenInSystems(
  project: Project,
  components: ComponentRegistry,
  past: ProjectBefore,
): BrokenReference[] {
  return objectsIn(project.settings.systems).flatMap(({ name, options }) => {
    if (typeof name !== 'string' || !isObject(options)) return [];
    return candidatesIn(name, options, components.scripts.fields('systems', name)).flatMap(
      ({ role, path, value }) => {
        if ((role !== 'id' && role !== 'template') || typeof value !== 'string') return [];
        const lost = past.templates.get(value) ?? past.scenes.get(value);
        if (!lost || project.templates.has(value) || project.scenes.has(value)) return [];
        const key = past.templates.has(value) ? 'broken.template' : 'broken.scene';
        const params = { holder: name, path: formatPath(path), name: displayName(lost) };
        return { target: undefined, component: name, path, message: { key, params } };
      },
    );
  });
}

/**
 * The references that a change, which has just been made, left with nothing to mean. One that broke
 * in a template is not listed again for each copy.
 */
export function brokenReferences(
  project: Project,
  components: ComponentRegistry,
  change: Change,
): BrokenReference[] {
  const past = new ProjectBefore(project, change);
  const before = new ReferenceReader(past, components);
  const now = new ReferenceReader(project, components);
  const holders =
    (change.settings || change.scenes.size) && losesSharedThing(project, past, change)
      ? [...allRecords(project)]
      : astrayHolders(project, past, components, change);

  const brokenOf = (located: Located): (Broken & { located: Located })[] => {
    const former = formerSelf(past, change, located);
    return former
      ? brokenIn(before, now, former, located).map((item) => ({ located, ...item }))
      : [];
  };
  const inTemplates = holders.filter(([scope]) => scope === null).flatMap(brokenOf);
  const byTemplate = new Map<string, Broken[]>();
  for (const item of inTemplates) {
    const { id } = item.located[1];
    if (!byTemplate.get(id)?.push(item)) byTemplate.set(id, [item]);
  }
  const isInherited = (holder: NodeRecord, component: string, path: Broken['path']): boolean =>
    templateChain(project, holder.templateId).some(
      ({ id }) =>
        id !== holder.id &&
        byTemplate.get(id)?.some((it) => it.component === component && jsonEqual(it.path, path)),
    );
  const inheritsAll = ([scope, holder]: Located): boolean =>
    byTemplate.size > 0 &&
    [...builtComponents(project, scope, holder)].every(([name, config]) =>
      candidatesIn(name, config, components.get(name)?.fields).every(({ path }) =>
        isInherited(holder, name, path),
      ),
    );
  const inScenes = holders.filter((located) => located[0] !== null && !inheritsAll(located));

  const found = [...inTemplates, ...inScenes.flatMap(brokenOf)];
  const broken = found.flatMap((item): BrokenReference | [] => {
    const { located, component, path, kind, name } = item;
    const [scope, holder] = located;
    if (isInherited(holder, component, path)) return [];
    const params = {
      holder: describeHolder(project, scope, holder),
      path: formatPath([component, ...path]),
      name,
    };
    return {
      target: targetIn(scope, holder.id),
      component,
      path,
      message: { key: `broken.${kind}`, params },
    };
  });
  const mayLoseIds = change.scenes.size > 0 || change.records.has(null);
  return mayLoseIds ? broken.concat(brokenInSystems(project, components, past)) : broken;
}
