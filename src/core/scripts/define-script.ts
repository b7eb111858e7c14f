import { defineComponent } from '../components/define-component.js';
import type { Fields } from '../components/field.js';

/** A name that a project may hold, and the fields of the options that go with it. */
export interface ScriptDefinition {
  readonly name: string;
  readonly fields?: Fields;
  /** Shown in place of the name. */
  readonly label?: string;
  readonly description?: string;
}

export interface SystemDefinition extends ScriptDefinition {
  /** The components that do nothing without it. */
  readonly components?: readonly string[];
  /** The systems that must be in the project too. */
  readonly needs?: readonly string[];
}

declare module '../extensions/extension.js' {
  interface Contributions {
    systems: SystemDefinition;
    behaviors: ScriptDefinition;
    shaders: ScriptDefinition;
    filterEffects: ScriptDefinition;
    assetKinds: ScriptDefinition;
    events: ScriptDefinition;
  }
}

/**
 * Describes a system, a behaviour, a shader, a filter effect or a kind of asset. Throws a
 * `ProjectError` that names the setting when a field makes no sense.
 */
export function defineScript(
  name: string,
  fields: Fields = {},
  options?: Omit<SystemDefinition, 'name' | 'fields'>,
): SystemDefinition {
  return { ...options, ...defineComponent(name, fields) };
}
