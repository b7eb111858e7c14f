import { field, type Config, type Field, type Json, type Project } from '../core/index.js';
import type { DeclaredField, DeclaredOption, GetState, OptionsFunction } from './declarations.js';

type Choice = { value: string | number; label: string };
type Choices = readonly Choice[] | ((project: Project, config: Config) => readonly Choice[]);

/** Runs a game's `options` function on the open project. */
export type RunOptions = (options: OptionsFunction, data: Config) => readonly DeclaredOption[];

const toChoice = (option: DeclaredOption): Choice =>
  typeof option === 'object'
    ? { value: option.value, label: String(option.title ?? option.value) }
    : { value: option, label: String(option) };

/**
 * Whether a function lists all templates, whatever they hold. Its field is then a real reference,
 * which has thumbnails, is found as a usage, and is a problem when its template is deleted.
 */
function listsTemplates(options: OptionsFunction): boolean {
  const templates = ['a', 'b'].map((name) => ({ id: crypto.randomUUID(), name }));
  const unknown = (): never => {
    throw new Error('It reads more than the templates.');
  };
  const getState: GetState = (path) => (path.join() === 'templates' ? [...templates] : unknown());
  const context = new Proxy({ path: [], data: {} }, { get: unknown });
  try {
    const values = options(getState, context).map((option) => toChoice(option).value);
    return values.length === templates.length && templates.every(({ id }) => values.includes(id));
  } catch {
    return false;
  }
}

function choicesOf({ options = [] }: DeclaredField, run: RunOptions): Choices {
  if (typeof options !== 'function') return options.map(toChoice);
  return (_, config) => run(options, config).map(toChoice);
}

function assetsOfKind(project: Project, kind: string | undefined): Choice[] {
  const { assets } = project.settings;
  return ((Array.isArray(assets) ? assets : []) as Record<string, string>[])
    .filter((asset) => asset?.id && (!kind || asset.kind === kind))
    .map(({ id, name }) => ({ value: id!, label: name ?? id! }));
}

function bareField(declared: DeclaredField, run: RunOptions): Field {
  const { initialValue, options, min, max, step } = declared;
  // The compiler does not read the types that come from packages.
  const isPrimitive = typeof initialValue === 'number' || typeof initialValue === 'boolean';
  const type = declared.type ?? (isPrimitive ? typeof initialValue : 'string');
  switch (type) {
    case 'string':
      return field.string();
    case 'textarea':
      return field.text();
    case 'number':
      return field.number({ min, max, step });
    case 'range':
      return field.number({ min, max, step, slider: min !== undefined && max !== undefined });
    case 'boolean':
      return field.boolean();
    case 'multitext':
      return field.list(field.string());
    case 'select':
      return typeof options === 'function' && listsTemplates(options)
        ? field.template()
        : field.select(choicesOf(declared, run));
    case 'multiselect':
      return field.multiSelect(choicesOf(declared, run));
    case 'color':
      return field.color({ allowEmpty: initialValue === '' });
    case 'file':
      return field.asset({ extensions: declared.extensions?.map((it) => it.replace(/^\./, '')) });
    case 'asset':
      return field.select((project) => assetsOfKind(project, declared.kind));
    case 'data':
      return initialValue === undefined
        ? field.optional(field.json(), { hidden: true })
        : field.json({ hidden: true });
    default:
      throw new Error(`“${type}” is not a type of field.`);
  }
}

/** Our field for one that a game has declared. */
export function toField(declared: DeclaredField, run: RunOptions): Field {
  const { title, initialValue, dependency } = declared;
  return {
    ...bareField(declared, run),
    label: title,
    default: initialValue ?? undefined,
    when: dependency && { [dependency.name]: dependency.value as Json },
  } as Field;
}
