/**
 * A custom property's value. `typeName` is the custom enum or class, which the map only names.
 * - A colour is `#rrggbb` or `#rrggbbaa`, as in CSS, or empty when it is not set.
 * - A file is a path from the map's folder, or empty.
 * - An object is the `id` of an object of the map, or 0.
 * - A class has only the members that are set. JSON does not store its members' types, so there
 *   they follow from the values: every number is a `float`, and a colour or a file is a `string`.
 */
export type TiledProperty = { readonly typeName?: string } & (
  | { readonly type: 'string' | 'color' | 'file'; readonly value: string }
  | { readonly type: 'int' | 'float' | 'object'; readonly value: number }
  | { readonly type: 'bool'; readonly value: boolean }
  | { readonly type: 'class'; readonly value: TiledProperties }
  | { readonly type: 'list'; readonly value: readonly TiledProperty[] }
);

/** By name, in the file's order. */
export type TiledProperties = ReadonlyMap<string, TiledProperty>;

/** What nearly everything in a map has. */
export interface Classed {
  /** Whether the file spells it `class` or `type`. Empty for none. */
  readonly className: string;
  readonly properties: TiledProperties;
}
