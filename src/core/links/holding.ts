import { valueAt } from '../components/value-path.js';
import { jsonEqual, type Json } from '../model/json.js';
import { listedFields, sourceConfig, staleFields } from '../model/linked-entries.js';
import { findEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { Reference, ReferenceReader } from '../references/reference-reader.js';
import { builtComponent } from '../resolve/build.js';
import { comparedSource } from '../resolve/stand-ins.js';

export interface Meaning {
  readonly kind: Reference['kind'];
  /** Undefined where it dangled. */
  readonly id: string | undefined;
}

/** One component of one record, and what its references meant before a change. */
export interface Holding {
  readonly scope: Scope;
  readonly holderId: string;
  readonly component: string;
  /** It goes by the value, so it holds when the items of a list have moved. */
  meaningOf(value: Json): Meaning | undefined;
  /** What the reference at this place meant. It holds once the pass has rewritten the template's. */
  meantAt(reference: Reference): string | undefined;
  /** The copies that did not match their source. They stay for the user to decide. */
  readonly stale: readonly string[];
  /** Whether the field built something other than the template's value. */
  differed(field: string): boolean;
}

const keyOf = (value: unknown): string => JSON.stringify(value);

/** Undefined for a component with no references. `config` is what the holder builds now. */
export function recallHolding(
  before: ReferenceReader,
  now: ReferenceReader,
  scope: Scope,
  holder: NodeRecord,
  component: string,
  config: Config,
): Holding | undefined {
  const past = before.project;
  const old = past.tree(scope).get(holder.id);
  const oldConfig = old && builtComponent(past, scope, old, component);
  const oldReferences = oldConfig ? before.references(scope, old, component, oldConfig) : [];
  const references = now.references(scope, holder, component, config);
  const entry = findEntry(holder.components, component);
  if (!references.length && !oldReferences.length && !(entry?.own && !old)) return undefined;

  const oldEntry = old && findEntry(old.components, component);
  const compared = old && comparedSource(past, scope, old, component);
  const meanings = new Map<string, Meaning>();
  for (const reference of oldReferences) {
    const { kind, path, value } = reference;
    if (!['actor', 'template', 'path'].includes(kind)) continue;
    const meaning = { kind, id: before.meaning(scope, old!, reference)?.id };
    meanings.set(keyOf(value), meaning);
    // Following the template brings back its word for a stand-in, which must mean the same one.
    const isCopy = oldEntry && listedFields(oldEntry)?.includes(path[0] as string) === false;
    if (kind === 'actor' && isCopy && valueAt(compared, path) === value) {
      meanings.set(keyOf(valueAt(sourceConfig(past, old!, component), path)), meaning);
    }
  }
  const meantByPlace = new Map(
    references.map(({ path, value }) => [keyOf(path), meanings.get(keyOf(value))?.id]),
  );
  return {
    scope,
    holderId: holder.id,
    component,
    meaningOf: (value) => meanings.get(keyOf(value)),
    meantAt: ({ path }) => meantByPlace.get(keyOf(path)),
    stale: oldEntry && compared ? staleFields(oldEntry, compared) : [],
    differed: (field) => !jsonEqual(valueAt(oldConfig, [field]), valueAt(compared, [field])),
  };
}
