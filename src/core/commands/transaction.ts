import type { ComponentRegistry } from '../components/registry.js';
import { checkLimit } from '../limits.js';
import type { Change, RecordEdit, RecordEdits } from '../model/change.js';
import type { JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { derivedTemplates, templateChain } from '../resolve/lineage.js';

function note(edits: Map<string, RecordEdit>, id: string, edit: RecordEdit): void {
  const earlier = edits.get(id);
  if (!earlier) edits.set(id, edit);
  else if (earlier.before === edit.after) edits.delete(id);
  else edits.set(id, { before: earlier.before, after: edit.after });
}

/** Undoes a change, and returns what that did. */
export function takeBack(project: Project, { records, scenes, settings }: Change): Change {
  const invert = (tree: RecordTree, edits: RecordEdits): RecordEdits => {
    const inverted = new Map<string, RecordEdit>();
    edits.forEach(({ before, after }, id) => {
      tree.write(id, before);
      inverted.set(id, { before: after, after: before });
    });
    return inverted;
  };
  if (settings) project.settings = settings.before;
  return {
    records: new Map(
      Array.from(records, ([scope, edits]) => [scope, invert(project.tree(scope), edits)]),
    ),
    scenes: invert(project.scenes, scenes),
    settings: settings && { before: settings.after, after: settings.before },
  };
}

export function isEmptyChange({ records, scenes, settings }: Change): boolean {
  return !settings && [scenes, ...records.values()].every((edits) => !edits.size);
}

/** Adds up changes that follow one another into one. */
export class ChangeBuilder implements Change {
  readonly records = new Map<Scope, Map<string, RecordEdit>>();
  readonly scenes = new Map<string, RecordEdit>();
  settings: Change['settings'];

  add({ records, scenes, settings }: Change): void {
    for (const [scope, edits] of records) edits.forEach((edit, id) => this.edit(scope, id, edit));
    scenes.forEach((edit, id) => note(this.scenes, id, edit));
    if (settings) this.editSettings(settings.before, settings.after);
  }

  edit(scope: Scope, id: string, edit: RecordEdit): void {
    let edits = this.records.get(scope);
    if (!edits) this.records.set(scope, (edits = new Map()));
    note(edits, id, edit);
  }

  /** @internal */
  editSettings(previous: JsonObject, after: JsonObject): void {
    const before = this.settings?.before ?? previous;
    this.settings = before === after ? undefined : { before, after };
  }
}

/** What a command writes through. Writes take effect at once, and are noted for undoing. */
export class Transaction {
  readonly change = new ChangeBuilder();

  constructor(
    readonly project: Project,
    readonly components: ComponentRegistry,
  ) {}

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

  /** @internal Undefined removes the scene's own record. */
  putScene(id: string, after: NodeRecord | undefined): void {
    note(this.change.scenes, id, { before: this.project.scenes.get(id), after });
    this.project.scenes.write(id, after);
  }

  /** @internal */
  setSettings(settings: JsonObject): void {
    this.change.editSettings(this.project.settings, settings);
    this.project.settings = settings;
  }

  #write(scope: Scope, id: string, after: NodeRecord | undefined): NodeRecord | undefined {
    const tree = this.project.tree(scope);
    const before = tree.get(id);
    tree.write(id, after);
    this.change.edit(scope, id, { before, after });
    return before;
  }
}
