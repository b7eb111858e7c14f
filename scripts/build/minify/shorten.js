import { applyEdits, nodesOf, parseModule } from '../syntax.js';

/** What we use often enough to name once. None of the functions needs its `this`. */
const ALIASED = {
  Math: ['abs', 'ceil', 'floor', 'hypot', 'max', 'min', 'round'],
  Object: ['entries', 'fromEntries', 'keys', 'values'],
  Array: ['isArray'],
  globalThis: ['undefined'],
};

const aliasOf = (owner, name) => `${owner}_${name}`;

/** A field with no value says nothing when the constructor always sets it. */
function needlessFields({ body }) {
  const statements = body.find(({ kind }) => kind === 'constructor')?.value.body.body ?? [];
  const assigned = statements
    .flatMap(({ expression }) => expression?.expressions ?? expression ?? [])
    .filter(({ operator, left }) => operator === '=' && left.object?.type === 'ThisExpression')
    .map(({ left }) => left.property.name);
  return body.filter(
    ({ type, key, value, static: isStatic }) =>
      type === 'PropertyDefinition' &&
      key.type === 'Identifier' &&
      !value &&
      !isStatic &&
      assigned.includes(key.name),
  );
}

/** Savings that the minifier does not make. It takes minified code, where no name hides a global. */
export function shorten(code) {
  const edits = [...nodesOf(parseModule(code))].flatMap((node) => {
    const { type, object, property, start, end } = node;
    if (type === 'ClassBody') return needlessFields(node).map((field) => ({ ...field, text: '' }));
    if (node.operator === 'void' && node.argument.value === 0) {
      return { start, end, text: aliasOf('globalThis', 'undefined') };
    }
    const isAliased =
      Object.hasOwn(ALIASED, object?.name) && ALIASED[object.name].includes(property.name);
    return isAliased ? { start, end, text: aliasOf(object.name, property.name) } : [];
  });
  const aliases = Object.entries(ALIASED).map(
    ([owner, names]) => `{${names.map((name) => `${name}:${aliasOf(owner, name)}`)}}=${owner}`,
  );
  return `let ${aliases};${applyEdits(code, edits)}`;
}
