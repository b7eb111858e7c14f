import { applyEdits } from '../syntax.js';
import { LetterScores } from './letter-scores.js';
import { variablesOf } from './variables.js';

/** Commonest in our code first. */
export const LETTERS = [...'etnrisoalcudhpfmgyvbwxkSCETAMjOPIRDNLFBzHWUVYXGKqQJZ_$'];
const PAIRS = LETTERS.flatMap((second) => LETTERS.slice(0, 24).map((first) => first + second));
/** A variable's `index` is its place here. */
const NAMES = [...LETTERS, ...PAIRS.filter((name) => !/^(as|do|if|in|of)$/.test(name))];

/** The letters that functions may take before the variables of whole blocks have their turn. */
const KEPT_FOR_LOCALS = 14;
const ROUNDS = 12;
/** How many letters a variable tries to win, from how many rivals, with how many uses each. */
const TRIES = 6;
const MAX_EVICTED = 3;
const MAX_EVICTED_USES = 40;

const isWide = ({ scope }) =>
  scope?.type === 'module' || (scope?.type === 'block' && scope.upper.type === 'module');

function freeIndexes({ rivals }, indexes, ignored) {
  const taken = new Set(Array.from(rivals, (rival) => rival !== ignored && rival.index));
  return indexes.filter((index) => !taken.has(index));
}

/** Locals take common letters, the most used of the others take rare ones, and the rest pairs. */
function nameAll(variables) {
  const all = [...NAMES.keys()];
  const letters = [...LETTERS.keys()];
  for (const variable of variables.filter((it) => !isWide(it))) {
    variable.index = freeIndexes(variable, all.slice(0, KEPT_FOR_LOCALS))[0];
  }
  // Private members have no scope, and no rivals but each other.
  for (const variable of variables.toSorted((a, b) => b.uses.length - a.uses.length)) {
    variable.index ??= freeIndexes(variable, letters).at(isWide(variable) ? -1 : 0);
  }
  for (const variable of variables) variable.index ??= freeIndexes(variable, all)[0];
}

/** The renames that would give a variable this letter, and what they cost the rivals who hold it. */
function evict(variable, index, letterScores) {
  const holders = [...variable.rivals].filter((rival) => rival.index === index);
  const isCheap = holders.every(({ uses }) => uses.length <= MAX_EVICTED_USES);
  if (!isCheap || holders.length > MAX_EVICTED) return { cost: Infinity };
  const others = [...LETTERS.keys()].filter((other) => other !== index);
  const renames = [[variable, index]];
  let cost = 0;
  for (const holder of holders) {
    const scores = letterScores.of(holder);
    const [best] = freeIndexes(holder, others, variable).sort((a, b) => scores[b] - scores[a]);
    cost += scores[index] - (scores[best] ?? -Infinity);
    renames.push([holder, best]);
  }
  return { cost, renames };
}

function bestRenames(variable, letterScores) {
  const scores = letterScores.of(variable);
  const wanted = [...LETTERS.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, TRIES);
  let best = { gain: 0, renames: [] };
  for (const index of wanted) {
    const gain = scores[index] - scores[variable.index];
    if (gain <= best.gain) break;
    const { cost, renames } = evict(variable, index, letterScores);
    if (gain - cost > best.gain) best = { gain: gain - cost, renames };
  }
  return best.renames;
}

/** Which variable each use refers to. Equal before and after, it proves that only names changed. */
function bindingsOf({ variables, uses }) {
  const numbers = new Map(variables.map((variable, number) => [variable, number]));
  return uses.map(({ variable }) => numbers.get(variable)).join();
}

/** Names a module's variables so that similar code reads the same, which gzip stores once. */
export function rename(code) {
  const { variables, uses } = variablesOf(code);
  nameAll(variables);

  const scores = new LetterScores(code, uses, LETTERS.length);
  const lettered = variables.filter(({ index }) => index < LETTERS.length);
  for (let round = 0; round < ROUNDS; round++) {
    scores.refresh();
    for (const variable of lettered) {
      for (const [renamed, index] of bestRenames(variable, scores)) scores.rename(renamed, index);
    }
  }

  const renamed = applyEdits(
    code,
    uses.map((use) => ({ ...use, text: use.before + NAMES[use.variable.index] + use.after })),
  );
  if (bindingsOf(variablesOf(renamed)) !== bindingsOf({ variables, uses })) {
    throw new Error('Renaming changed what a name refers to.');
  }
  return renamed;
}
