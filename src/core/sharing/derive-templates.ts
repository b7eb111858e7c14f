import { checkLimit } from '../limits.js';
import { compareIds, deriveId } from '../model/ids.js';
import { wholeEntry } from '../model/linked-entries.js';
import { NO_COMPONENTS, type NodeRecord } from '../model/record.js';
import { deriveEntries } from './derive-entries.js';
import {
  entriesByForms,
  loopBreaker,
  recordOf,
  withOuterMatrix,
  type RescueKind,
} from './derived-record.js';
import type { Rename } from './former-names.js';
import { IMPLIED_FORM, type OwnForm } from './own-form.js';
import type { Stored, StoredTree } from './stored-tree.js';

interface Built {
  readonly record: NodeRecord;
  readonly children: readonly Built[];
  /** The levels under it, and the bases above it. */
  readonly height: number;
  readonly level: number;
}

/**
 * All templates, as their cells give them. There are few beside the actors, so they are derived afresh
 * after any change to one.
 */
export class DerivedTemplates {
  readonly records = new Map<string, NodeRecord>();
  readonly rescues = new Map<string, RescueKind>();
  readonly #stored: StoredTree;
  readonly #rename: Rename;
  readonly #kept = new Set<Stored>();
  readonly #unpacked = new Set<Stored>();
  readonly #built = new Map<Stored, Built>();

  /** `used` are the templates that actors follow. */
  constructor(stored: StoredTree, used: Iterable<string>, rename: Rename) {
    this.#stored = stored;
    this.#rename = rename;
    this.#keepWhatIsNeeded(used);
    const kept = [...this.#kept].sort(compareIds);
    this.#breakLoops(kept);
    for (let cuts = 0; this.#unpackOneThatHoldsItself(kept); cuts++) checkLimit('nesting', cuts);
    for (const template of kept) this.#build(template);
  }

  /** A deleted template comes back, with its branch, for anyone who placed, nested or edited it meanwhile. */
  #keepWhatIsNeeded(used: Iterable<string>): void {
    const stored = this.#stored;
    const keep = (template: Stored | undefined): unknown => template && this.#kept.add(template);
    for (const template of stored.all()) if (template.isFirm) keep(template);
    for (const id of used) keep(stored.get(id));
    for (const { id, parentId, templateId, deleted } of this.#kept) {
      if (deleted === 'alone') this.rescues.set(id, 'revived');
      keep(stored.get(parentId));
      keep(stored.get(templateId));
      for (const child of stored.children(id)) if (child.deleted === 'withParent') keep(child);
    }
  }

  #breakLoops(kept: readonly Stored[]): void {
    const seen = new Set<Stored>();
    for (const start of kept) {
      const line: Stored[] = [];
      let at: Stored | undefined = start;
      for (; at && !seen.has(at); at = this.#stored.get(at.parentId)) {
        seen.add(at);
        line.push(at);
      }
      if (at && line.includes(at)) {
        this.rescues.set(loopBreaker(line.slice(line.indexOf(at)))!.id, 'loop');
      }
    }
  }

  #parentOf({ id, parentId }: Stored): string | null {
    return this.rescues.get(id) === 'loop' || !this.#stored.get(parentId) ? null : parentId;
  }

  #childrenOf({ id }: Stored): Stored[] {
    return this.#stored
      .children(id)
      .filter((child) => this.#kept.has(child) && this.#parentOf(child) === id)
      .sort(compareIds);
  }

  #baseOf(template: Stored): Stored | undefined {
    return this.#unpacked.has(template) ? undefined : this.#stored.get(template.templateId);
  }

  /** Two writers can nest two templates in each other. Tells whether it found such a circle. */
  #unpackOneThatHoldsItself(kept: readonly Stored[]): boolean {
    const done = new Set<Stored>();
    const way = new Set<Stored>();
    const circleFrom = (template: Stored | undefined): Stored[] | undefined => {
      if (!template || done.has(template)) return undefined;
      if (way.has(template)) return [...way].slice([...way].indexOf(template));
      way.add(template);
      for (const next of [this.#baseOf(template), ...this.#childrenOf(template)]) {
        const circle = circleFrom(next);
        if (circle) return circle;
      }
      way.delete(template);
      done.add(template);
      return undefined;
    };
    for (const template of kept) {
      const circle = circleFrom(template);
      if (!circle) continue;
      const users = circle.filter((at, i) => this.#baseOf(at) === circle[(i + 1) % circle.length]);
      const user = users.find(({ parentId, isImplied }) => parentId && !isImplied) ?? users[0]!;
      this.#unpacked.add(user);
      if (!this.rescues.has(user.id)) this.rescues.set(user.id, 'unpacked');
      return true;
    }
    return false;
  }

  #build(template: Stored): Built {
    let built = this.#built.get(template);
    if (built) return built;
    const storedBase = this.#baseOf(template);
    const base = storedBase && this.#build(storedBase);
    let record = this.#recordOf(template.id, template, this.#parentOf(template), base);
    if (this.#unpacked.has(template)) {
      const components = entriesByForms(this.#stored, template, this.#rename).map(wholeEntry);
      record = { ...record, templateId: undefined, components };
    }
    if (this.rescues.get(template.id) === 'loop' && template.frame) {
      record = { ...record, components: withOuterMatrix(record.components, [], template.frame) };
    }
    const children = this.#childrenOf(template).map((child) => this.#build(child));
    this.#built.set(template, (built = this.#add(record, base, children)));
    return built;
  }

  #recordOf(id: string, form: OwnForm, parentId: string | null, base?: Built): NodeRecord {
    const entries = base?.record.components ?? NO_COMPONENTS;
    const components = deriveEntries(form, { entries, storesAll: true, rename: this.#rename });
    return recordOf(id, form, parentId, base?.record, components);
  }

  /** Notes a template, and gives it a stand-in for each child of its base that it has none for. */
  #add(record: NodeRecord, base: Built | undefined, own: readonly Built[]): Built {
    checkLimit('templates', this.records.set(record.id, record).size);
    const stored = this.#stored;
    const siblings = base?.children.length ? stored.children(record.id) : [];
    const taken = new Set(siblings.map(({ templateId }) => templateId));
    const inherited = (base?.children ?? []).flatMap((child) => {
      const templateId = child.record.id;
      const id = deriveId(record.id, templateId);
      const named = stored.get(id);
      const isDue = named ? !this.#kept.has(named) && !named.deleted : !taken.has(templateId);
      if (!isDue) return [];
      const form = { ...IMPLIED_FORM, templateId, spelling: named?.spelling };
      return this.#add(this.#recordOf(id, form, record.id, child), child, []);
    });
    const children = [...own, ...inherited];
    const height = children.reduce((most, child) => Math.max(most, child.height + 1), 0);
    const level = base ? base.level + 1 : 0;
    checkLimit('nesting', Math.max(height, level));
    return { record, children, height, level };
  }
}
