import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ComponentDefinition } from '../../core/components/define-component.js';
import { isObject } from '../../core/model/json.js';
import { causeText } from '../../core/thrown.js';
import { CliError, type Option } from './command.js';

export const COMPONENTS_OPTION = {
  value: 'module',
  help: 'A JavaScript module that exports your component definitions, singly or in lists',
} satisfies Option;

const isDefinition = (value: unknown): value is ComponentDefinition =>
  isObject(value) && typeof value.name === 'string' && isObject(value.fields);

/** Runs the module that `--components` names. */
export async function loadComponents(path: string | undefined): Promise<ComponentDefinition[]> {
  if (path === undefined) return [];
  const module: object = await import(pathToFileURL(resolve(path)).href).catch((cause: unknown) => {
    throw new CliError(`${path}: ${causeText(cause)}`, { cause });
  });
  const definitions = new Set(Object.values(module).flat().filter(isDefinition));
  if (!definitions.size) throw new CliError(`${path}: It exports no component definitions.`);
  return [...definitions];
}
