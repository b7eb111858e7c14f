import { formatPath, type FieldPath } from '../core/components/field-values.js';
import { ProjectError } from '../core/project-error.js';
import { describeCause } from '../core/thrown.js';
import type { Actor } from './actor.js';

/** A field could not be built. The spawn left no actor, event or held asset behind. */
export class SpawnError extends ProjectError {
  /** The template of the actor that holds the field, if it has one. */
  readonly templateId: string | undefined;

  constructor(
    actor: Actor,
    templateName: string | undefined,
    readonly component: string,
    readonly path: FieldPath,
    cause: unknown,
  ) {
    const params = {
      path: formatPath([component, ...path]),
      actor: actor.name,
      template: templateName ?? '',
      id: actor.templateId ?? actor.id,
      cause: describeCause(cause),
    };
    super(actor.templateId ? 'spawn.failed' : 'spawn.failedPlain', params, { cause });
    this.templateId = actor.templateId;
  }
}

/** A system or a behaviour threw. */
export class ScriptError extends ProjectError {
  constructor(
    /** The name that it was registered under. */
    readonly script: string,
    /** The actor of a behaviour. */
    readonly actor: Actor | undefined,
    cause: unknown,
  ) {
    const params = { name: script, actor: actor?.name ?? '', cause: describeCause(cause) };
    super(actor ? 'world.behaviorThrew' : 'world.systemThrew', params, { cause });
  }
}
