import { nodesOf, parseModule } from '../syntax.js';
import { internalNames } from './internal-names.js';
import { konvaPrivateNames } from './konva-names.js';
import { LETTERS } from './rename.js';

/** Hosts' subclasses share objects with these members, so each name is one that nobody would write. */
const SHORT_NAMES = [...'$_QZJKW'].flatMap((second) => LETTERS.map((first) => first + second));

const membersIn = (parts) =>
  parts.flatMap(({ code }) =>
    [...nodesOf(parseModule(code))].flatMap((node) => (node.key ?? node.property)?.name ?? []),
  );

/**
 * The minifier's options for renaming the members that no one outside the bundle uses. A name
 * changes in all parts or in none.
 */
export function shortMemberNames(entry, parts) {
  const usedOnlyIn = (folder, names) => {
    const elsewhere = new Set(membersIn(parts.filter(({ path }) => !path.startsWith(folder))));
    return names.filter((name) => !elsewhere.has(name));
  };
  const renameable = new Set([
    ...usedOnlyIn('src/', internalNames(entry)),
    ...usedOnlyIn('node_modules/konva/', konvaPrivateNames()),
  ]);
  const all = new Set(membersIn(parts));
  const free = SHORT_NAMES.filter((name) => !all.has(name));
  const renamed = [...all].filter((name) => renameable.has(name)).slice(0, free.length);
  return {
    include: new RegExp(`^(${renamed.join('|')})$`),
    cache: Object.fromEntries(renamed.map((name, index) => [name, free[index]])),
  };
}
