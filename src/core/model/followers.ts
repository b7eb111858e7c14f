import type { NodeRecord } from './record.js';

interface FollowerIds {
  readonly all: Set<string>;
  /** Those that hold copies of the template's fields. */
  readonly linked: Set<string>;
}

/** Which records follow which template. */
export class Followers {
  readonly #byTemplate = new Map<string | undefined, FollowerIds>();

  of(templateId: string | undefined): FollowerIds | undefined {
    return this.#byTemplate.get(templateId);
  }

  /** Takes the place of an earlier version of the record that followed the same template. */
  add({ id, templateId, components }: NodeRecord): void {
    if (!templateId) return;
    let ids = this.of(templateId);
    if (!ids) this.#byTemplate.set(templateId, (ids = { all: new Set(), linked: new Set() }));
    ids.all.add(id);
    if (components.some((entry) => entry.own)) ids.linked.add(id);
    else ids.linked.delete(id);
  }

  remove({ id, templateId }: NodeRecord): void {
    this.of(templateId)?.all.delete(id);
    this.of(templateId)?.linked.delete(id);
  }
}
