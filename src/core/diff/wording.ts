import type { Step } from '../changes/field-edits.js';
import { valueAtSteps } from '../changes/field-edits.js';
import type { Message } from '../messages/format.js';
import { isObject, type Json } from '../model/json.js';
import { placeName } from '../model/place-name.js';
import type { Project } from '../model/project.js';
import { displayName, type NodeRecord } from '../model/record.js';
import { SCENES, type AnyScope } from '../versions/scopes.js';

const LONGEST_VALUE = 60;

export function recordLabel(
  project: Project,
  scope: AnyScope,
  record: NodeRecord,
): Message | string {
  if (scope === SCENES) return { key: 'diff.scene', params: { name: displayName(record) } };
  const name = placeName(project, scope, record);
  return scope === null ? { key: 'diff.template', params: { name } } : name;
}

/** A value as the file writes it, cut if it is long. An id is shown as the name that it stands for. */
export function valueLabel(
  projects: readonly Project[],
  scope: AnyScope,
  value: Json | undefined,
): Message | string {
  if (value === undefined) return { key: 'diff.none' };
  for (const project of typeof value === 'string' ? projects : []) {
    const trees = [project.templates, scope === SCENES ? project.scenes : project.tree(scope)];
    const record = trees.map((tree) => tree.get(value as string)).find(Boolean);
    if (record) return `“${displayName(record)}”`;
  }
  const text = projects[0]!.numbers.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}

/** `Animatable.states[Run].speed`. An item of a list goes by its name, if one of `roots` gives it one. */
export function pathLabel(path: readonly Step[], roots: readonly (Json | undefined)[]): string {
  const labels = path.map((step, index) => {
    if (typeof step === 'string') return `.${step}`;
    const items = roots.map((root) => valueAtSteps(root, path.slice(0, index + 1)));
    const name = items.filter(isObject).find((item) => typeof item.name === 'string')?.name;
    return `[${String(name || ('id' in step ? step.id : step.name))}]`;
  });
  const [first, second] = path;
  if (first === 'data') return labels.slice(1).join('').slice(1);
  const isEntry = ['components', 'systems', 'globalOptions'].includes(first as string);
  if (!isEntry || typeof second !== 'object') return labels.join('').slice(1);
  // The entry's own `config` or `options` says nothing.
  const isWrapped = path[2] === 'config' || path[2] === 'options';
  return labels[1]!.slice(1, -1) + labels.slice(isWrapped ? 3 : 2).join('');
}

/** What a record's paths lead into. */
export function pathRoot(record: NodeRecord | undefined): Json | undefined {
  return record && { components: record.components as unknown as Json, data: record.layout.rest };
}
