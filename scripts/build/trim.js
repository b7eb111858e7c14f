import { CUTS, KONVA_UNUSED } from './cuts.js';
import { applyEdits, nodesOf } from './syntax.js';

const fileOf = (id) => id.replaceAll('\\', '/').split('/node_modules/').at(-1);
const isKonva = (file) => file.startsWith('konva/');

/** Konva checks attributes only when it is not minified. */
const VALIDATOR = /, get\w+Validator\(\w*\)(?=\))/g;

const unusedIn = (tree) =>
  Array.from(nodesOf(tree), ({ name, value }) => name ?? value).find((it) => KONVA_UNUSED.has(it));

/** The name of the member that a node defines, in a class, an object or on a prototype. */
function memberOf({ type, key, left }) {
  if (type === 'MethodDefinition' || type === 'Property') return key.name;
  const isOnPrototype =
    type === 'AssignmentExpression' && left.object?.property?.name === 'prototype';
  return isOnPrototype ? left.property.name : undefined;
}

function isUnusedKonva(node) {
  if (node.type === 'IfStatement') return !node.alternate && unusedIn(node.test);
  if (node.type !== 'ExpressionStatement') return KONVA_UNUSED.has(memberOf(node));
  return unusedIn(node) && [...nodesOf(node)].every(({ type }) => type !== 'BlockStatement');
}

function removal({ type, start, end }, code) {
  if (type === 'Property') return { start, end: code[end] === ',' ? end + 1 : end, text: '' };
  return { start, end, text: type === 'AssignmentExpression' ? '0' : ';' };
}

/** A Rollup plugin that makes the cuts. It fails the build if an upgrade has outdated one. */
export function trimDependencies() {
  return {
    name: 'trim-dependencies',
    transform(code, id) {
      const file = fileOf(id);
      if (!CUTS[file] && !isKonva(file)) return null;
      const { members = [], replace = [] } = CUTS[file] ?? {};
      const missing = (what) => this.error(`${file} no longer has ${what}`);

      if (isKonva(file)) code = code.replace(VALIDATOR, '');
      for (const [text, replacement] of replace) {
        const replaced = code.replace(text, () => replacement);
        code = replaced === code ? missing(text) : replaced;
      }

      const isCut = (node) =>
        members.includes(memberOf(node)) || (isKonva(file) && isUnusedKonva(node));
      const cut = [...nodesOf(this.parse(code), isCut)].filter(isCut);
      for (const name of members) if (!cut.some((node) => memberOf(node) === name)) missing(name);
      const edits = cut.map((node) => removal(node, code));
      // Without side effects, a module that only cut code used is dropped whole.
      return { code: applyEdits(code, edits), map: null, moduleSideEffects: false };
    },
    renderChunk(_, { modules }) {
      for (const [id, { code }] of Object.entries(modules)) {
        const name = code && isKonva(fileOf(id)) && unusedIn(this.parse(code));
        if (name) this.error(`${fileOf(id)} still uses ${name}`);
      }
      return null;
    },
  };
}
