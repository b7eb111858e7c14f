import { applyEdits, nodesOf, parseModule, runsLater } from '../syntax.js';

/** The key that a text suggests: `newScene` for “New scene…”. */
function keyFor(text) {
  return text.toLowerCase().replace(/\W+(.?)/g, (_, letter) => letter.toUpperCase());
}

/** It runs in the bundle. An entry is `group=key=text`, less what `pack` could leave out. */
function unpack(packed, keyFor) {
  let group;
  return packed.split('|').map((entry) => {
    const [text, key = keyFor(text), own = group] = entry.split('=').reverse();
    group = own;
    return [`${group}.${key}`, text];
  });
}

function pack(entries) {
  const groupOf = (entry) => entry?.[0].split('.')[0];
  const packed = entries.map((entry, index) => {
    const group = groupOf(entry);
    const [key, text] = [entry[0].slice(group.length + 1), entry[1]];
    if (group !== groupOf(entries[index - 1])) return `${group}=${key}=${text}`;
    return key === keyFor(text) ? text : `${key}=${text}`;
  });
  return packed.join('|');
}

const isEntry = ({ key, value }) =>
  /^\w+\.[^|=]+$/.test(key?.value ?? '') &&
  typeof value.value === 'string' &&
  !/[|=]/.test(value.value);

const isTable = ({ type, properties }) =>
  type === 'ObjectExpression' && properties.length > 1 && properties.every(isEntry);

/** The strings that a module's functions hold. Those read at load would have to wait for the keys. */
function stringsInFunctions(program) {
  const nodes = [...nodesOf(program)];
  const excluded = new Set([...nodesOf(program, runsLater), ...nodes.map(({ key }) => key)]);
  return nodes.filter((node) => node.type === 'Literal' && !excluded.has(node));
}

/**
 * Moves the message tables into one text, in a new first module, and has code name each key by its
 * number. The tables and the keys are the same when it runs.
 */
export function packMessages(modules) {
  const entries = [];
  const parsed = modules.map((module) => {
    const program = parseModule(module.code);
    const edits = [...nodesOf(program, runsLater)]
      .filter(isTable)
      .map(({ start, end, properties }) => {
        const from = entries.length;
        const to = entries.push(...properties.map(({ key, value }) => [key.value, value.value]));
        return { start, end, text: `Object.fromEntries(PACKED_MESSAGES.slice(${from}, ${to}))` };
      });
    return { ...module, program, edits };
  });

  const numbers = new Map(entries.map(([key], number) => [key, number]));
  const packed = parsed.map(({ path, code, program, edits }) => {
    for (const { start, end, value } of stringsInFunctions(program)) {
      if (numbers.has(value))
        edits.push({ start, end, text: `PACKED_KEYS[${numbers.get(value)}]` });
    }
    return { path, code: applyEdits(code, edits) };
  });
  const code = `const PACKED_MESSAGES = (${unpack})(${JSON.stringify(pack(entries))}, ${keyFor});
    const PACKED_KEYS = PACKED_MESSAGES.map((entry) => entry[0]);`;
  return [{ path: 'messages', code }, ...packed];
}
