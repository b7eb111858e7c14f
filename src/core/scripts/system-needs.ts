import type { ScriptRegistry } from './script-registry.js';

export interface UnmetNeed {
  readonly name: string;
  /** The system that it needs. */
  readonly system: string;
  /** Whether that is there, but in the wrong place. */
  readonly isLate: boolean;
}

/** The Renderer looks for the camera as it is made, where other systems wait until they run. */
const needsFirst = (name: string, system: string): boolean =>
  name === 'Renderer' && system === 'CameraSystem';

export function unmetNeeds(scripts: ScriptRegistry, listed: readonly string[]): UnmetNeed[] {
  return listed.flatMap((name, index) =>
    (scripts.registry('systems').get(name)?.needs ?? []).flatMap((system) => {
      const isLate = needsFirst(name, system) && listed.indexOf(system) > index;
      return isLate || !listed.includes(system) ? { name, system, isLate } : [];
    }),
  );
}
