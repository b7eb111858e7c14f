import {
  defineComponent,
  refuseDefinition,
  type ComponentDefinition,
} from '../components/define-component.js';
import type { FieldPath } from '../components/field-values.js';
import { optionProblem, typeProblem } from '../components/validate.js';
import { isList, isObject } from '../model/json.js';
import { defineScript, type SystemDefinition } from './define-script.js';
import { SCRIPT_KINDS, type ScriptKind } from './script-kinds.js';

/** An extension that holds only definitions. */
export type Definitions = { readonly components?: readonly ComponentDefinition[] } & {
  readonly [Kind in ScriptKind]?: readonly SystemDefinition[];
};

function checkTexts(path: FieldPath, item: unknown): void {
  refuseDefinition(path, typeProblem(item, 'object'));
  const { name, label = name, description = '' } = item as SystemDefinition;
  for (const [key, text] of Object.entries({ name, label, description })) {
    refuseDefinition([...path, key], typeProblem(text, 'string'));
  }
}

function readComponent(item: unknown, path: FieldPath): ComponentDefinition {
  checkTexts(path, item);
  const { name, fields, label, description = '', removable = true } = item as ComponentDefinition;
  refuseDefinition([...path, 'fields'], typeProblem(fields, 'object'));
  return defineComponent(name, fields, { label, description, removable });
}

function readScript(item: unknown, path: FieldPath): SystemDefinition {
  if (typeof item === 'string') return defineScript(item);
  checkTexts(path, item);
  const {
    name,
    fields,
    label,
    description,
    components = [],
    needs = [],
  } = item as SystemDefinition;
  for (const [key, names] of Object.entries({ components, needs })) {
    refuseDefinition([...path, key], typeProblem(names, 'array'));
    names.forEach((each, at) => refuseDefinition([...path, key, at], typeProblem(each, 'string')));
  }
  return defineScript(name, fields, { label, description, components, needs });
}

/** Reads a list of components, or lists by kind. Throws a `ProjectError` at the first mistake. */
export function definitionsFromJson(json: unknown): Definitions {
  const lists = isObject(json) ? json : { components: json };
  return Object.fromEntries(
    Object.entries<unknown>(lists).map(([kind, list]) => {
      refuseDefinition([kind], optionProblem(kind, ['components', ...SCRIPT_KINDS]));
      if (!isList(list)) refuseDefinition([kind], typeProblem(list, 'array'));
      const read = kind === 'components' ? readComponent : readScript;
      return [kind, (list as unknown[]).map((item, index) => read(item, [kind, index]))];
    }),
  );
}
