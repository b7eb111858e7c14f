import { defaultValue, visibleFields } from '../core/components/field-values.js';
import type {
  Config,
  Editor,
  Fault,
  Field,
  Fields,
  Json,
  ProblemCheck,
  Target,
} from '../core/index.js';
import { isList, isObject, objectsIn } from '../core/model/json.js';
import { configIn } from '../core/model/linked-entries.js';
import { templateChain } from '../core/resolve/lineage.js';

type Found = (owner: string, field: string) => void;

/**
 * A config with the defaults that its forms show in place of absent values. Only the fields that
 * the game declares count: those of an `owner`, and the options of the scripts that it names.
 */
function withDefaults(
  fields: Fields,
  config: Config,
  owner: string | undefined,
  found: Found,
): Config {
  const filled: Record<string, Json> = { ...config };
  const fill = (field: Field, value: Json, of?: string): Json => {
    if (field.kind === 'list' && isList(value)) return value.map((it) => fill(field.item, it));
    if (field.kind === 'optional') return fill(field.item as Field, value);
    return field.kind === 'struct' && isObject(value)
      ? withDefaults(field.fields, value, of, found)
      : value;
  };
  for (const [key, field] of visibleFields(fields, config)) {
    const script = key === 'options' && fields.options?.kind === 'switch' ? config.name : undefined;
    const value = config[key];
    if (value !== undefined) {
      filled[key] = fill(field, value, script as string | undefined);
    } else if (owner && field.default !== undefined) {
      filled[key] = defaultValue(field)!;
      found(owner, key);
    }
  }
  return filled;
}

/**
 * A field that is added to a class is in no config yet, and dacha does not know its `initialValue`.
 * Storing it unasked would leave a key behind for each name that the field had while it was typed.
 */
export function unstoredCheck(gameClasses: readonly string[]): ProblemCheck {
  const ownerFor = (name: string): string | undefined => gameClasses.find((it) => it === name);
  const fillComponent = (editor: Editor, name: string, config: Config, found: Found): Config =>
    withDefaults(editor.components.get(name)?.fields ?? {}, config, ownerFor(name), found);

  function storeInRecords(editor: Editor, name: string, targets: Iterable<Target>): void {
    // A copy follows its template, so the templates that others follow come first.
    const depth = (target: Target): number =>
      'template' in target ? templateChain(editor.project, target.template).length : Infinity;
    for (const target of [...targets].sort((a, b) => depth(a) - depth(b) || 0)) {
      let isLacking = false;
      const config = configIn(editor.project.get(target)?.components, name) ?? {};
      const filled = fillComponent(editor, name, config, () => (isLacking = true));
      if (isLacking) editor.setConfig(target, name, filled);
    }
  }

  const label = { key: 'edit.storeDefaults' };
  const fault = (owner: string, field: string): Fault => ({
    kind: 'unstored',
    message: { key: 'edit.unstored', params: { owner, field } },
  });

  return {
    id: 'unstored',

    record({ editor, record, report }) {
      for (const { name, config } of record.components) {
        fillComponent(editor, name, config ?? {}, (owner, field) =>
          report({
            ...fault(owner, field),
            fixes: [{ label, run: (_, { targets }) => storeInRecords(editor, name, targets) }],
          }),
        );
      }
    },

    project({ editor, report }) {
      for (const system of objectsIn(editor.project.settings.systems)) {
        const name = String(system.name);
        const options = isObject(system.options) ? system.options : {};
        const fields = editor.components.scripts.fields('systems', name) ?? {};
        const run = (): void => {
          for (const [key, value] of Object.entries(filled))
            editor.setOption('systems', name, key, value);
        };
        const filled = withDefaults(fields, options, ownerFor(name), (owner, field) =>
          report({ ...fault(owner, field), fixes: [{ label, run }] }),
        );
      }
    },
  };
}
