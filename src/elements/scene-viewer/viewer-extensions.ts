import type { Extension } from '../../core/extensions/extension.js';
import type { ProjectHost } from '../../core/extensions/project-host.js';
import { Listeners } from '../../core/listeners.js';
import type { ViewedProject } from '../../core/viewed-project.js';

interface Use {
  readonly extension: Extension<ProjectHost>;
  readonly removed: AbortSignal;
}

/** Extensions that outlast the projects that they are added to. */
export class ViewerExtensions {
  readonly #uses = new Set<Use>();
  readonly #added = new Listeners<Use>();

  /** Returns a function that removes it again. */
  add(extension: Extension<ProjectHost>): () => void {
    const removal = new AbortController();
    const use = { extension, removed: removal.signal };
    this.#uses.add(use);
    this.#added.emit(use);
    return () => {
      this.#uses.delete(use);
      removal.abort();
    };
  }

  /** Has a project use them all, and any that come later, until `signal` aborts. */
  applyTo(host: ViewedProject, signal: AbortSignal): void {
    const apply = ({ extension, removed }: Use): void => {
      const remove = host.use(extension);
      removed.addEventListener('abort', remove, { signal });
      signal.addEventListener('abort', remove);
    };
    signal.addEventListener('abort', this.#added.add(apply));
    this.#uses.forEach(apply);
  }
}
