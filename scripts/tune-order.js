// Searches for an order of the bundle's parts that gzips smaller, and writes it for the build.
import { writeFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { rollup } from 'rollup';
import { bundle } from '../rollup.config.mjs';
import { WINDOW } from './build/minify/bit-costs.js';
import { BLOCK_LENGTH } from './build/minify/blocks.js';
import { compressParts, END_OF_PART } from './build/minify/compress.js';
import { definesTag, ORDER_FILE, orderedParts } from './build/minify/parts.js';
import { variablesOf } from './build/minify/variables.js';

const deadline = Date.now() + Number(process.argv[2] ?? 120) * 1000;
const BYTES_PER_SHARED_USE = 0.8;
const pick = (items) => items[Math.floor(Math.random() * items.length)];

const plugins = bundle.plugins.filter(({ name }) => name !== 'minify');
const [chunk] = (await (await rollup({ ...bundle, plugins })).generate(bundle.output)).output;
const parts = orderedParts(chunk);
const code = compressParts(parts, chunk.code);
const texts = code.split(END_OF_PART);
const partsByWord = new Map();
parts.forEach((part, index) => {
  part.start = index && parts[index - 1].start + texts[index - 1].length + END_OF_PART.length;
  part.shares = [];
  part.bytes = Buffer.from(texts[index]);
  part.words = [...new Set(texts[index].match(/[a-z]{4,}/gi))];
  for (const word of part.words) partsByWord.set(word, [...(partsByWord.get(word) ?? []), part]);
});

for (const { scope, uses } of variablesOf(code).variables) {
  if (scope?.type !== 'module') continue;
  const users = uses.map((use) => parts.findLast(({ start }) => start <= use.start));
  for (const part of new Set(users)) part.shares.push(users);
}

/** The parts on one side of a place that gzip can match against. */
function within(order, index, step) {
  const near = [];
  for (let length = 0; order[index] && length < WINDOW; index += step) {
    length += near[near.push(order[index].bytes) - 1].length;
  }
  return Buffer.concat(step < 0 ? [...near, Buffer.of(0)].reverse() : near);
}

/** A name is a byte longer when it is used outside its block, which distance makes likelier. */
function namingCost(run, others, index) {
  const starts = new Map();
  let length = 0;
  for (const part of others.toSpliced(index, 0, ...run)) {
    starts.set(part, length);
    length += part.bytes.length;
  }
  let bytes = 0;
  for (const users of new Set(run.flatMap(({ shares }) => shares))) {
    const places = users.map((part) => starts.get(part) ?? length);
    bytes +=
      users.length *
      BYTES_PER_SHARED_USE *
      Math.min(1, (Math.max(...places) - Math.min(...places)) / BLOCK_LENGTH);
  }
  return bytes;
}

/** The bytes that a run of parts adds at a place among the others. */
function cost(run, others, index) {
  const dictionary = within(others, index - 1, -1).subarray(-WINDOW);
  const after = within(others, index, 1).subarray(0, WINDOW);
  const size = (...bytes) => deflateRawSync(Buffer.concat(bytes), { dictionary }).length;
  return (
    size(...run.map(({ bytes }) => bytes), after) - size(after) + namingCost(run, others, index)
  );
}

// The first part and those that define tags have fixed places.
let order = parts.slice(1).filter((part) => !definesTag(part));
while (Date.now() < deadline) {
  const length = pick([1, 1, 1, 1, 2, 3, 5, 8, 20]);
  let best = Math.floor(Math.random() * order.length);
  const run = order.slice(best, best + length);
  const others = order.toSpliced(best, length);
  const first = others.findLastIndex((other) => run.some(({ needs }) => needs.has(other))) + 1;
  const needer = others.findIndex(({ needs }) => run.some((part) => needs.has(part)));
  const last = needer < 0 ? others.length : needer;

  // Try it beside parts that share a word or a name with it, the rarer of two.
  let lowest = cost(run, others, best) - 1;
  for (let tries = 0; tries < 6; tries++) {
    const { words, shares } = pick(run);
    const sharers = () => pick([partsByWord.get(pick(words)), pick(shares)]) ?? [];
    const [rarer] = [sharers(), sharers()].sort((a, b) => a.length - b.length);
    const beside = others.indexOf(pick(rarer));
    if (beside < 0) continue;
    const index = Math.max(first, Math.min(last, beside + pick([0, 1])));
    const bytes = cost(run, others, index);
    if (bytes < lowest) [lowest, best] = [bytes, index];
  }
  order = others.toSpliced(best, 0, ...run);
}

const names = order.map(({ name }) => name);
writeFileSync(ORDER_FILE, `${JSON.stringify(names, null, 2)}\n`);
