import {
  causeText,
  defineComponent,
  defineScript,
  field,
  type Editor,
  type Extension,
  type Field,
  type Fields,
} from '../core/index.js';
import type { Role } from './declarations.js';
import type { GameCode, GameScript } from './load-code.js';
import { ProjectState } from './project-state.js';
import type { CodeError } from './protocol.js';
import { toField, type RunOptions } from './to-field.js';
import { unstoredCheck } from './unstored-check.js';

type Report = (error: CodeError) => void;

/** A field that is declared wrongly is reported, and its form is guessed from its value. */
function fieldsOf({ file, declaration }: GameScript, state: ProjectState, report: Report): Fields {
  const { name: owner, role, fields = [] } = declaration;
  const guessed = field.optional(field.json());
  const siblings = Object.fromEntries(fields.map(({ name }) => [name, guessed]));

  const entries = fields.map((declared): [string, Field] => {
    const { name } = declared;
    const run: RunOptions = (options, data) => {
      const path = state.pathOfComponent(role === 'components' ? owner : 'Behaviors');
      try {
        return [...options(state.get, { path, data })];
      } catch (error) {
        report({ file, text: `The options of ${owner}.${name} threw. ${causeText(error)}` });
        return [];
      }
    };
    try {
      const made = toField(declared, run);
      defineComponent(owner, { ...siblings, [name]: made });
      return [name, made];
    } catch (error) {
      report({ file, text: `The field “${name}” has no form. ${causeText(error)}` });
      return [name, guessed];
    }
  });
  return Object.fromEntries(entries);
}

/** The forms and names that a game's code brings. `report` may be called later too, by a picker. */
export function gameExtension(editor: Editor, code: GameCode, report: Report): Extension {
  const state = new ProjectState(editor);
  const define = <Made>(
    role: Role,
    make: (name: string, fields: Fields, options: { label?: string; description: string }) => Made,
  ): Made[] =>
    code.scripts.flatMap((script) => {
      const { name, title, type, fields } = script.declaration;
      // With no definition, an undecorated component keeps the form that is guessed from its values.
      if (script.declaration.role !== role || (role === 'components' && !fields)) return [];
      const label = type ? `${title ?? name} (${type})` : title;
      return make(name, fieldsOf(script, state, report), { label, description: script.file });
    });

  const components = define('components', defineComponent);
  const systems = define('systems', defineScript);
  return {
    components,
    systems,
    behaviors: define('behaviors', defineScript),
    shaders: define('shaders', defineScript),
    filterEffects: define('filterEffects', defineScript),
    assetKinds: define('assets', defineScript),
    checks: [unstoredCheck([...components, ...systems].map(({ name }) => name))],
    events: code.events.map((name) => ({ name })),
  };
}
