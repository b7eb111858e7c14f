import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { nodesOf, runsLater } from '../syntax.js';
import { packMessages } from './messages.js';
import { variablesOf } from './variables.js';

export const ORDER_FILE = new URL('order.json', import.meta.url);

/** Defining a tag runs its class, and through it any code, so those parts load last. */
export const definesTag = ({ path }) => path.endsWith('/define.ts');

const isNumber = ({ kind, declarations }) =>
  kind === 'const' && declarations.every(({ init }) => typeof init.value === 'number');

/**
 * Each top-level function is a part, and so is the rest of each module. Numbers make one more,
 * which stays first: the minifier writes a constant in place only after its declaration.
 */
function splitIntoParts(modules, program, code) {
  const parts = [{ path: 'numbers', name: 'numbers', nodes: program.body.filter(isNumber) }];
  let end = 0;
  for (const { path, code: moduleCode } of modules) {
    const start = end;
    end += moduleCode.length + 1;
    const statements = program.body.filter(
      (node) => node.start >= start && node.start < end && !isNumber(node),
    );
    const functions = statements.filter(({ type }) => type === 'FunctionDeclaration');
    const rest = statements.filter((node) => !functions.includes(node));
    // Rollup numbers names that clash.
    for (const node of functions) {
      parts.push({
        path,
        name: `${path} ${node.id.name.replace(/\d*(\$\w+)?$/, '')}`,
        nodes: [node],
      });
    }
    if (rest.length) parts.push({ path, name: path, nodes: rest });
  }
  const textOf = ({ nodes }) => nodes.map(({ start, end }) => code.slice(start, end)).join('\n');
  return parts.map((part) => ({ ...part, code: textOf(part), needs: new Set() }));
}

/** Gives each part its `needs`: those that it may read as it loads, through calls too. */
function findNeeds(parts, uses) {
  const declarations = parts
    .flatMap((part) =>
      part.nodes.flatMap((node) => node.declarations ?? node).map((node) => ({ part, node })),
    )
    .sort((a, b) => a.node.start - b.node.start);
  const declarationAt = new Map();
  for (const { start, variable } of uses.filter((use) => use.variable.scope?.type === 'module')) {
    declarationAt.set(
      start,
      declarations.findLast(({ node }) => node.start <= variable.start),
    );
  }
  const readIn = (tree, skip) =>
    [...nodesOf(tree, skip)].flatMap(({ start }) => declarationAt.get(start) ?? []);

  for (const { part, node } of declarations) {
    if (node.type === 'FunctionDeclaration') continue;
    const calls = [...nodesOf(node, runsLater)].filter(({ callee, tag }) => callee ?? tag);
    const called = new Set(readIn(calls));
    for (const callee of called) for (const next of readIn(callee.node)) called.add(next);
    for (const needed of [...readIn(node, runsLater), ...called]) {
      // Anything else that comes later cannot be read yet in the source either.
      const isReady = needed.node.type === 'FunctionDeclaration' || needed.node.start < node.start;
      if (isReady && needed.part !== part) part.needs.add(needed.part);
    }
  }
}

/**
 * A chunk as parts `{ path, name, code, needs }`, in the order that compresses well: gzip looks
 * back only 32 kB, so code that uses the same words should lie together. A part that the order does
 * not list follows the one before it in the source.
 */
export function orderedParts(chunk) {
  const rendered = chunk.moduleIds
    .map((id) => ({ path: relative('.', id).replaceAll('\\', '/'), code: chunk.modules[id].code }))
    .filter(({ code }) => code);
  const modules = packMessages(rendered);
  const code = modules.map((module) => module.code).join('\n');
  const { program, uses } = variablesOf(code);
  const parts = splitIntoParts(modules, program, code);
  findNeeds(parts, uses);

  const order = JSON.parse(readFileSync(ORDER_FILE, 'utf8'));
  parts.forEach((part, index) => {
    const rank = order.indexOf(part.name);
    part.rank = rank < 0 ? (parts[index - 1]?.rank ?? -1) : rank;
  });

  const placed = new Set();
  function place(part) {
    if (placed.has(part)) return;
    part.needs.forEach(place);
    placed.add(part);
  }
  parts.toSorted((a, b) => definesTag(a) - definesTag(b) || a.rank - b.rank).forEach(place);
  return [...placed];
}
