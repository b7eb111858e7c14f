/** What a game's code brings besides components, by the kind that an extension gives it as. */
export const SCRIPT_KINDS = [
  'systems',
  'behaviors',
  'shaders',
  'filterEffects',
  'assetKinds',
  'events',
] as const;

export type ScriptKind = (typeof SCRIPT_KINDS)[number];
