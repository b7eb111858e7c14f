// What a game's decorators say. The game's code has a copy of this module, and the page another.

export type GetState = (path: readonly (string | number)[]) => unknown;
export type DeclaredOption =
  string | number | { readonly title: string; readonly value: string | number };
export type OptionsFunction = (
  getState: GetState,
  context: { readonly path: readonly string[]; readonly data: unknown },
) => readonly DeclaredOption[];

export interface DeclaredField {
  readonly name: string;
  readonly title?: string;
  readonly type?: string;
  readonly initialValue?: unknown;
  readonly dependency?: { readonly name: string; readonly value: unknown };
  readonly options?: readonly DeclaredOption[] | OptionsFunction;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  readonly extensions?: readonly string[];
  readonly kind?: string;
}

export type Role = 'components' | 'systems' | 'behaviors' | 'shaders' | 'filterEffects' | 'assets';

export interface Declaration {
  readonly role: Role;
  readonly name: string;
  readonly title?: string;
  /** A behaviour's group. */
  readonly type?: string;
  readonly fields?: readonly DeclaredField[];
}

/** The static by which the engine knows a class. */
export const NAME_KEYS: Readonly<Record<Role, string>> = {
  components: 'componentName',
  systems: 'systemName',
  behaviors: 'behaviorName',
  shaders: 'behaviorName',
  filterEffects: 'behaviorName',
  assets: 'assetName',
};

/** The key of a class's `Declaration`. */
export const DECLARATION = Symbol.for('scene-elements/declaration');
