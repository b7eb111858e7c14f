import type { ComponentRegistry } from '../components/registry.js';
import { checkLimit } from '../limits.js';
import type { Change, RecordEdit, RecordEdits } from '../model/change.js';
import type { JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import { completeLayout, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';

function note(edits: Map<string, RecordEdit>, id: string, edit: RecordEdit): void {
  const earlier = edits.get(id);
  if (!earlier) edits.set(id, edit);
  else if (earlier.before === edit.after) edits.delete(id);
  else edits.set(id, { before: earlier.before, after: edit.after });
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

export function applyChange(project: Project, { records, scenes, settings }: Change): void {
  for (const [scope, edits] of records) {
    const tree = project.tree(scope);
    edits.forEach(({ after }, id) => tree.write(id, after));
  }
  scenes.forEach(({ after }, id) => project.scenes.write(id, after));
  if (settings) project.settings = settings.after;
}

export function isEmptyChange({ records, scenes, settings }: Change): boolean {
  return !settings && !scenes.size && [...records.values()].every((edits) => !edits.size);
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

/** What a command writes through. Writes take effect at once, and are noted for undoing. */
export class Transaction {
  readonly change = new ChangeBuilder();

  constructor(
    readonly project: Project,
    readonly components: ComponentRegistry,
  ) {}

  put(scope: Scope, record: NodeRecord): NodeRecord {
    const tree = this.project.tree(scope);
    const before = tree.get(record.id);
    if (!before && scope === null) checkLimit('templates', tree.size + 1);
    else if (!before) checkLimit('actors', this.project.actorCount + 1);
    const after = scope === null ? { ...record, layout: completeLayout(record.layout) } : record;
    tree.write(after.id, after);
    this.change.edit(scope, after.id, { before, after });
    return after;
  }

  remove(scope: Scope, id: string): void {
    const tree = this.project.tree(scope);
    const before = tree.get(id);
    if (!before) return;
    tree.write(id, undefined);
    this.change.edit(scope, id, { before, after: undefined });
  }

  /** Undefined removes the scene's own record. */
  putScene(id: string, after: NodeRecord | undefined): void {
    this.change.editScene(id, { before: this.project.scenes.get(id), after });
    this.project.scenes.write(id, after);
  }

  setSettings(settings: JsonObject): void {
    this.change.editSettings(this.project.settings, settings);
    this.project.settings = settings;
  }

  rollBack(): void {
    applyChange(this.project, invertChange(this.change));
  }
}
