import type { Change, RecordEdit, RecordEdits } from '../model/change.js';
import type { JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { Scope } from '../model/target.js';

function note(edits: Map<string, RecordEdit>, id: string, edit: RecordEdit): void {
  const earlier = edits.get(id);
  if ((earlier ?? edit).before === edit.after) edits.delete(id);
  else edits.set(id, earlier ? { before: earlier.before, after: edit.after } : edit);
}

/** Adds up changes that follow one another into one. */
export class ChangeBuilder implements Change {
  readonly records = new Map<Scope, Map<string, RecordEdit>>();
  readonly scenes = new Map<string, RecordEdit>();
  settings: Change['settings'];

  add({ records, scenes, settings }: Change): this {
    for (const [scope, edits] of records) edits.forEach((edit, id) => this.edit(scope, id, edit));
    scenes.forEach((edit, id) => this.editScene(id, edit));
    if (settings) this.editSettings(settings.before, settings.after);
    return this;
  }

  edit(scope: Scope, id: string, edit: RecordEdit): void {
    let edits = this.records.get(scope);
    if (!edits) this.records.set(scope, (edits = new Map()));
    note(edits, id, edit);
  }

  editScene(id: string, edit: RecordEdit): void {
    note(this.scenes, id, edit);
  }

  editSettings(previous: JsonObject, after: JsonObject): void {
    const before = this.settings?.before ?? previous;
    this.settings = before === after ? undefined : { before, after };
  }
}

export function isEmptyChange({ records, scenes, settings }: Change): boolean {
  return !settings && [scenes, ...records.values()].every((edits) => !edits.size);
}

/** How many records the change touches. */
export function countEdits({ records, scenes }: Change): number {
  return [...records.values()].reduce((count, edits) => count + edits.size, scenes.size);
}

export function invertChange({ records, scenes, settings }: Change): Change {
  const invert = (edits: RecordEdits): RecordEdits => {
    const inverted = new Map<string, RecordEdit>();
    edits.forEach(({ before, after }, id) => inverted.set(id, { before: after, after: before }));
    return inverted;
  };
  return {
    records: new Map(Array.from(records, ([scope, edits]) => [scope, invert(edits)])),
    scenes: invert(scenes),
    settings: settings && { before: settings.after, after: settings.before },
  };
}

/** Puts back every record of the change that was made last. */
export function rollBack(project: Project, { records, scenes, settings }: Change): void {
  const restore = (tree: RecordTree, edits: RecordEdits): void =>
    edits.forEach(({ before }, id) => tree.write(id, before));
  for (const [scope, edits] of records) restore(project.tree(scope), edits);
  restore(project.scenes, scenes);
  if (settings) project.settings = settings.before;
}
