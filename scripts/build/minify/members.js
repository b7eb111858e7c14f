import { nodesOf, parseModule } from '../syntax.js';
import { internalNames } from './internal-names.js';
import { konvaPrivateNames } from './konva-names.js';

function membersIn(parts) {
  const nodes = parts.flatMap(({ code }) => [...nodesOf(parseModule(code))]);
  return new Set(nodes.map((node) => (node.key ?? node.property)?.name));
}

/** Matches the members that no one outside the bundle uses. A name changes in all parts or none. */
export function renameableMembers(entry, parts) {
  const usedOnlyIn = (folder, names) => {
    const elsewhere = membersIn(parts.filter(({ path }) => !path.includes(folder)));
    return names.filter((name) => !elsewhere.has(name));
  };
  const names = [
    ...usedOnlyIn('src/', internalNames(entry)),
    ...usedOnlyIn('node_modules/konva/', konvaPrivateNames()),
  ];
  return new RegExp(`^(${names.join('|')})$`);
}
