import { parse } from 'acorn';

export const parseModule = (code) =>
  parse(code, { ecmaVersion: 2022, sourceType: 'module', ranges: true });

/** Every node of a syntax tree, parents first. It does not look inside those that `skip` accepts. */
export function* nodesOf(node, skip = () => false) {
  if (node.type) yield node;
  if (node.type && skip(node)) return;
  for (const child of Object.values(node)) {
    if (child && typeof child === 'object') yield* nodesOf(child, skip);
  }
}

/** Whether a node's code waits for a call, rather than running as its module loads. */
export const runsLater = (node) =>
  node.type.includes('Function') || (node.type === 'PropertyDefinition' && !node.static);

/** The code with each `{ start, end, text }` put in. The ranges must not overlap. */
export function applyEdits(code, edits) {
  let from = 0;
  let result = '';
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += code.slice(from, start) + text;
    from = end;
  }
  return result + code.slice(from);
}
