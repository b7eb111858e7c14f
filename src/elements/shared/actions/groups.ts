/** The built-in groups, in order. `undefined` is where all others go. */
const ORDER = [
  'file',
  'recent',
  'exchange',
  'assets',
  'tools',
  'add',
  'clipboard',
  'edit',
  'template',
  'group',
  'arrange',
  'align',
  'distribute',
  'flip',
  'mark',
  'select',
  'zoom',
  'view',
  'release',
  'export',
  'transform',
  'placing',
  'explorer',
  undefined,
  'play',
  'history',
  'window',
  'delete',
];

function rank(group: string | undefined): number {
  return ORDER.indexOf(ORDER.includes(group) ? group : undefined);
}

/** The items by their group, with the groups in the order that menus have them. */
export function inGroups<Item extends { readonly group?: string }>(
  items: Iterable<Item>,
): [group: string | undefined, items: Item[]][] {
  const groups = new Map<string | undefined, Item[]>();
  for (const item of items) groups.set(item.group, [...(groups.get(item.group) ?? []), item]);
  return [...groups].sort(([a], [b]) => rank(a) - rank(b));
}
