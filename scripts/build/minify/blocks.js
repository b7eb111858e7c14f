import { nodesOf } from '../syntax.js';
import { END_OF_PART } from './compress.js';
import { variablesOf } from './variables.js';

/** In characters of minified code. */
export const BLOCK_LENGTH = 20_000;

const isFunction = ({ type }) => type === 'FunctionDeclaration';
const needsOwnScope = (node) =>
  node.generator ||
  [...nodesOf(node)].some(({ type, name }) => type === 'ThisExpression' || name === 'arguments');

/** A declaration as `name = value`, or nothing for another statement. */
function asDeclarator(node, code) {
  const { type, id, start, end, body } = node;
  if (type === 'VariableDeclarator') return code.slice(start, end);
  if (type !== 'ClassDeclaration' && !isFunction(node)) return undefined;
  if (isFunction(node) && !needsOwnScope(node)) {
    const parameters = code.slice(id.end, body.start);
    return `${id.name}=${node.async ? 'async' : ''}${parameters}=>${code.slice(body.start, end)}`;
  }
  // Static fields are set before the variable is, so they need the class's own name.
  const name = !isFunction(node) && body.body.some((member) => member.static) ? id.name : '';
  return `${id.name}=${code.slice(start, id.start)}${name}${code.slice(id.end, end)}`;
}

function splitIntoBlocks(statements, code) {
  const blocks = [{ start: 0, nodes: [] }];
  for (const node of statements) {
    const { start, nodes } = blocks.at(-1);
    if (!code.startsWith(END_OF_PART, node.start)) nodes.push(node);
    else if (node.end - start > BLOCK_LENGTH) blocks.push({ start: node.end, nodes: [] });
  }
  return blocks;
}

/**
 * Puts parts in blocks, so that a name which only one block uses can be short and used again.
 * What others use is declared with `var`, which a block does not hold in.
 *
 * A `var` that is read too early is silently undefined. `strict` is the same code with no blocks
 * and no new `var`: it throws instead.
 */
export function inBlocks(code) {
  const { program, uses } = variablesOf(code);
  const exports = program.body.at(-1);
  const blocks = [...splitIntoBlocks(program.body.slice(0, -1), code), exports];
  const blockAt = ({ start }) => blocks.findLast((block) => block.start <= start);
  const isShared = ({ uses }) => blockAt(uses[0]) !== blockAt(uses.at(-1));
  const sharedAt = new Set(uses.filter((use) => isShared(use.variable)).map(({ start }) => start));

  function print(node, mayShare) {
    const statements = (node.declarations ?? [node]).map((part) => {
      const declarator = asDeclarator(part, code);
      if (!declarator) return `${code.slice(part.start, part.end)};`;
      const shares = mayShare && [...nodesOf(part.id)].some(({ start }) => sharedAt.has(start));
      return `${shares || node.kind === 'var' ? 'var' : 'let'} ${declarator};`;
    });
    return statements.join('');
  }
  const join = (wrap) =>
    blocks.map(({ nodes, start }) => (nodes ? wrap(nodes) : code.slice(start))).join('');
  return {
    blocks: join((nodes) => `{${nodes.map((node) => print(node, true)).join('')}}`),
    strict: join((nodes) => nodes.map((node) => print(node, false)).join('')),
  };
}
