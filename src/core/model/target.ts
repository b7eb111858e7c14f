/** What a command acts on. Actor ids are unique in their scene only. */
export type Target = { template: string } | { scene: string; actor: string };

/** Names a tree of records: a scene's id for its actors, or null for the templates. */
export type Scope = string | null;

export function scopeOf(target: Target): Scope {
  return 'template' in target ? null : target.scene;
}

export function idOf(target: Target): string {
  return 'template' in target ? target.template : target.actor;
}

export function targetIn(scope: Scope, id: string): Target {
  return scope === null ? { template: id } : { scene: scope, actor: id };
}
