import type { ComponentRegistry } from '../components/registry.js';
import { checkLimit } from '../limits.js';
import type { JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { derivedTemplates, templateChain } from '../resolve/lineage.js';
import { ChangeBuilder, isEmptyChange } from '../changes/change-builder.js';

/** What a command writes through. Writes take effect at once, and are noted for undoing. */
export class Transaction {
  /** The templates whose followers have not caught up, as they were. A new one was undefined. */
  readonly unfollowed = new Map<string, NodeRecord | undefined>();
  /** Set by a command that restores a stored version, with whatever is wrong in it. */
  mayAddDamage = false;
  #linked: ChangeBuilder | undefined;
  #unlinked: ChangeBuilder | undefined;

  constructor(
    readonly project: Project,
    readonly components: ComponentRegistry,
  ) {}

  /** All that was written since the link pass last ran. */
  get unlinked(): ChangeBuilder {
    return (this.#unlinked ??= new ChangeBuilder());
  }

  /** Notes that the link pass has seen all writes so far, and returns them all as one change. */
  seal(): ChangeBuilder {
    const [earlier, latest] = [this.#linked, this.#unlinked];
    this.#unlinked = undefined;
    this.unfollowed.clear();
    if (latest) this.#linked = earlier && !isEmptyChange(earlier) ? earlier.add(latest) : latest;
    return (this.#linked ??= new ChangeBuilder());
  }

  put(scope: Scope, after: NodeRecord): NodeRecord {
    const { project } = this;
    const before = this.#write(scope, after.id, after);
    if (scope !== null) {
      if (!before) checkLimit('actors', project.actorCount);
    } else if (!before || before.templateId !== after.templateId) {
      checkLimit('templates', project.templates.size);
      for (const id of derivedTemplates(project, after.id)) {
        checkLimit('nesting', templateChain(project, project.templates.get(id)!.templateId).length);
      }
    }
    return after;
  }

  remove(scope: Scope, id: string): void {
    this.#write(scope, id, undefined);
  }

  /** Undefined removes the scene's own record. */
  putScene(id: string, after: NodeRecord | undefined): void {
    this.unlinked.editScene(id, { before: this.project.scenes.get(id), after });
    this.project.scenes.write(id, after);
  }

  setSettings(settings: JsonObject): void {
    this.unlinked.editSettings(this.project.settings, settings);
    this.project.settings = settings;
  }

  #write(scope: Scope, id: string, after: NodeRecord | undefined): NodeRecord | undefined {
    const tree = this.project.tree(scope);
    const before = tree.get(id);
    tree.write(id, after);
    this.unlinked.edit(scope, id, { before, after });
    if (scope === null && !this.unfollowed.has(id)) this.unfollowed.set(id, before);
    return before;
  }
}
