import { analyze } from 'eslint-scope';
import { parseModule } from '../syntax.js';

/**
 * The variables and private members of a module, and each place where one is named.
 *
 * - A variable is `{ name, start, scope, uses, rivals }`. It may take any name that no rival has.
 * - A use is `{ variable, start, end, before, after }`. The last two spell out a shorthand.
 */
export function variablesOf(code) {
  const program = parseModule(code);
  const scopes = analyze(program, { ecmaVersion: 2022, sourceType: 'module' });
  const useAt = new Map();
  const declaredIn = new Map();
  const create = ({ name, start }, scope) => ({ name, start, scope, uses: [], rivals: new Set() });
  const addUse = (variable, start, end) =>
    useAt.set(start, { variable, start, end, before: '', after: '' });

  for (const scope of scopes.scopes) {
    const named = scope.variables.filter(({ identifiers }) => identifiers.length);
    const own = named.map(({ identifiers, references }) => {
      // A class declares its name twice, outside and inside.
      const variable = useAt.get(identifiers[0].start)?.variable ?? create(identifiers[0], scope);
      const nodes = [...identifiers, ...references.map(({ identifier }) => identifier)];
      for (const { start, end } of nodes) addUse(variable, start, end);
      return variable;
    });
    // The body of a catch clause cannot declare its parameter again.
    const caught = scope.upper?.type === 'catch' ? declaredIn.get(scope.upper) : [];
    declaredIn.set(scope, [...own, ...caught]);
  }

  function oppose(variable, others) {
    for (const other of others) {
      if (other === variable) continue;
      other.rivals.add(variable);
      variable.rivals.add(other);
    }
  }

  function visit(node, outer, members) {
    const scope = scopes.acquire(node, true) ?? outer;
    const use = useAt.get(node.start);
    if (node.type === 'Identifier' && use) {
      for (let around = scope; around; around = around.upper) {
        oppose(use.variable, declaredIn.get(around));
        if (around === use.variable.scope) break;
      }
    } else if (node.type === 'PrivateIdentifier') {
      addUse(members.get(node.name), node.start + 1, node.end);
    } else if (node.type === 'ClassBody') {
      const keys = node.body.filter(({ key }) => key?.type === 'PrivateIdentifier');
      const own = new Map(keys.map(({ key }) => [key.name, create(key)]));
      for (const member of own.values()) oppose(member, [...own.values(), ...members.values()]);
      members = new Map([...members, ...own]);
    } else if (node.shorthand && use) {
      use.before = `${node.key.name}:`;
    } else if (node.type === 'ExportSpecifier' && node.exported.start === node.start) {
      use.after = ` as ${node.local.name}`;
    }
    for (const child of Object.values(node).flat()) if (child?.type) visit(child, scope, members);
  }
  visit(program, undefined, new Map());

  const uses = [...useAt.values()].sort((a, b) => a.start - b.start);
  for (const use of uses) use.variable.uses.push(use);
  return { program, uses, variables: [...new Set(uses.map(({ variable }) => variable))] };
}
