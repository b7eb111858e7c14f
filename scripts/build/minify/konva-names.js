import { readdirSync, readFileSync } from 'node:fs';

const LIBRARY = 'node_modules/konva/lib';
/** Where a member's owner is one of these, both ends of the call are the same copy of Konva. */
const SAME_COPY = /^(this|super|prototype|Node|Util|Factory)$/;
/** Konva documents it for subclasses of Shape. */
const OVERRIDDEN = '_sceneFunc';

/**
 * Konva's private members that may be renamed. The others stay, since nodes of a host's own Konva
 * use them on our groups and canvases.
 */
export function konvaPrivateNames() {
  const code = readdirSync(LIBRARY, { recursive: true })
    .filter((file) => file.endsWith('.js'))
    .map((file) => readFileSync(`${LIBRARY}/${file}`, 'utf8'))
    .join('')
    .replace(/\/\*.*?\*\//gs, '');
  const uses = [...code.matchAll(/(\w*)\s*\.(\w+)/g)];
  const kept = new Set([
    OVERRIDDEN,
    ...uses.filter(([, owner]) => !SAME_COPY.test(owner)).map(([, , name]) => name),
    ...Array.from(code.matchAll(/'(\w+)'/g), ([, name]) => name),
  ]);
  const isPrivate = ([, owner, name]) => name.startsWith('_') || /^(Util|Factory)$/.test(owner);
  return [...new Set(uses.filter(isPrivate).map(([, , name]) => name))].filter(
    (it) => !kept.has(it),
  );
}
