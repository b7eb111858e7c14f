import type { Editor } from '../editor/editor.js';
import { ProjectError } from '../project-error.js';
import type { Contributions, Extension } from './extension.js';
import { Registry } from './registry.js';

/**
 * State that belongs to one editor. With a `serviceKey`, all copies of the class share one instance,
 * as they must when a page holds two copies of this package.
 */
export interface ServiceClass<Service, Host = Editor> {
  new (host: Host): Service;
  readonly serviceKey?: string;
}

function keyedItems(kind: string, items: object): [string, unknown][] {
  if (!Array.isArray(items)) return Object.entries(items);
  return items.map((item: { id?: unknown; name?: unknown } | null, index) => {
    const key = item?.id ?? item?.name;
    if (typeof key === 'string' && key) return [key, item];
    throw new ProjectError('extension.noKey', { kind, index });
  });
}

/** One editor's or viewer's registries and services. */
export class Extensions<Host = Editor> {
  readonly #host: Host;
  readonly #registries = new Map<string, Registry<unknown>>();
  readonly #services = new Map<unknown, unknown>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Adds all of an extension or, if it throws, none. */
  use({ setup, ...contributions }: Extension<Host>): () => void {
    const removers: (() => void)[] = [];
    const remove = (): void => {
      for (const remover of removers.splice(0).reverse()) remover();
    };
    try {
      for (const [kind, items] of Object.entries<object | undefined>(contributions)) {
        if (items) removers.push(this.#registry(kind).add(keyedItems(kind, items)));
      }
      const tearDown = setup?.(this.#host);
      if (typeof tearDown === 'function') removers.push(tearDown);
    } catch (error) {
      remove();
      throw error;
    }
    return remove;
  }

  registry<Kind extends keyof Contributions>(kind: Kind): Registry<Contributions[Kind]> {
    return this.#registry(kind) as Registry<Contributions[Kind]>;
  }

  service<Service>(Class: ServiceClass<Service, Host>): Service {
    // A subclass is a service of its own.
    const key = Object.hasOwn(Class, 'serviceKey') ? Class.serviceKey : Class;
    if (!this.#services.has(key)) this.#services.set(key, new Class(this.#host));
    return this.#services.get(key) as Service;
  }

  #registry(kind: string): Registry<unknown> {
    let registry = this.#registries.get(kind);
    if (!registry) this.#registries.set(kind, (registry = new Registry()));
    return registry;
  }
}
