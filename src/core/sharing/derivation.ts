import { ChangeBuilder } from '../changes/change-builder.js';
import { ComponentRegistry } from '../components/registry.js';
import { parseWithNumbers } from '../file/parse-project.js';
import { checkLimit } from '../limits.js';
import { staysAtTop } from '../model/change.js';
import { compareIds } from '../model/ids.js';
import type { Project } from '../model/project.js';
import { NO_COMPONENTS, type NodeRecord } from '../model/record.js';
import {
  noteEdit,
  SCENES,
  subjectIn,
  treeIn,
  type AnyScope,
  type Subject,
} from '../versions/scopes.js';
import { findRoutes, type Routes } from './copy-references.js';
import { DerivedActors, type ActorContext } from './derive-actors.js';
import type { Sources } from './derive-entries.js';
import { DerivedTemplates } from './derive-templates.js';
import {
  isSameButForEntries,
  isSameJson,
  isSameRecord,
  recordOf,
  type RescueKind,
} from './derived-record.js';
import { currentNames, renamer, type Rename } from './former-names.js';
import { FORMER_NAMES, readSettings, SETTINGS, sourceIn, STYLE } from './project-values.js';
import type { StoredProject } from './stored-project.js';
import type { Stored, StoredTree } from './stored-tree.js';

/** A record that two writers' edits would have lost or broken, and that was kept. */
export interface Rescue {
  readonly kind: RescueKind;
  readonly subject: Subject;
}

/**
 * The project that some cells give. It depends on them alone: not on the order in which they came, nor
 * on any component that a host defines. So all who have the same cells have the same project.
 */
export class Derivation implements ActorContext {
  readonly project: Project;
  readonly storedTemplates: StoredTree;
  routes: Routes = new Map();
  rename: Rename = (_, config) => config;
  /** The rescues that hold now. */
  readonly rescues = new Map<AnyScope, Map<string, RescueKind>>();
  readonly #stored: StoredProject;
  readonly #builtIns = new ComponentRegistry();
  readonly #scenes = new Map<string, DerivedActors>();
  /** How many stored actors follow each template. */
  readonly #uses = new Map<string, number>();
  #currentNames = {};
  #areTemplatesStale = false;
  #change = new ChangeBuilder();
  #newRescues: Rescue[] = [];

  constructor(stored: StoredProject) {
    this.#stored = stored;
    this.storedTemplates = stored.tree(null);
    this.project = parseWithNumbers(
      sourceIn(stored.values.read(STYLE) ?? {}),
      stored.store.numbers,
    );
  }

  /** Brings the project up to date with the cells. If it throws, this object is of no further use. */
  update(): { change: ChangeBuilder; rescues: Rescue[] } {
    if (this.storedTemplates.refresh().size) this.#areTemplatesStale = true;
    const scenes = this.#stored.tree(SCENES);
    for (const id of scenes.refresh().keys()) {
      if (!this.#scenes.has(id)) {
        this.#scenes.set(id, new DerivedActors(id, this.#stored.tree(id), this));
      }
    }
    for (const actors of this.#scenes.values()) actors.read();
    this.#deriveSettings();
    this.#deriveScenes(scenes);
    const haveTemplatesChanged = this.#areTemplatesStale;
    if (haveTemplatesChanged) this.#deriveTemplates();
    for (const actors of this.#scenes.values()) actors.derive(haveTemplatesChanged);

    const result = { change: this.#change, rescues: this.#newRescues };
    this.#change = new ChangeBuilder();
    this.#newRescues = [];
    return result;
  }

  sourcesOf(scope: string | null, record: NodeRecord): Sources {
    if (scope !== null) return this.#scenes.get(scope)!.sourcesOf(record);
    const entries = this.project.templates.get(record.templateId)?.components ?? NO_COMPONENTS;
    return { entries, storesAll: true, rename: this.rename };
  }

  put(scope: AnyScope, id: string, after: NodeRecord | undefined): void {
    const tree = treeIn(this.project, scope);
    const before = tree.get(id);
    if (isSameRecord(before, after)) return;
    tree.write(id, after);
    noteEdit(this.#change, scope, id, { before, after });
    if (!before && typeof scope === 'string') checkLimit('actors', this.project.actorCount);
  }

  countUse(templateId: string, by: 1 | -1): void {
    const count = (this.#uses.get(templateId) ?? 0) + by;
    if (count) this.#uses.set(templateId, count);
    else this.#uses.delete(templateId);
    const isFirstOrLast = count === (by > 0 ? 1 : 0);
    if (isFirstOrLast && this.storedTemplates.get(templateId)?.isFirm === false) {
      this.#areTemplatesStale = true;
    }
  }

  noteRescue(scope: AnyScope, id: string, kind: RescueKind | undefined): void {
    const kinds = this.rescues.get(scope) ?? new Map<string, RescueKind>();
    if (kinds.get(id) === kind) return;
    if (!kind) return void kinds.delete(id);
    this.rescues.set(scope, kinds.set(id, kind));
    this.#newRescues.push({ kind, subject: subjectIn(scope, id) });
  }

  #deriveSettings(): void {
    const { project } = this;
    const { values } = this.#stored;
    if (!values.takeStale().size) return;
    const settings = readSettings(values.read(SETTINGS) ?? {});
    if (!isSameJson(settings, project.settings)) {
      this.#change.editSettings(project.settings, settings);
      project.settings = settings;
    }

    const names = currentNames(values.read(FORMER_NAMES) ?? {}, settings);
    if (isSameJson(names, this.#currentNames)) return;
    this.#currentNames = names;
    this.rename = renamer(names, this.#builtIns);
    this.#areTemplatesStale = true;
    for (const actors of this.#scenes.values()) {
      actors.outdate(Array.from(actors.stored.all(), ({ id }) => id));
    }
  }

  /** A deleted scene comes back while someone's work is in it, the game starts there, or it is the last. */
  #deriveScenes(stored: StoredTree): void {
    const isNeeded = ({ id, isFirm }: Stored): boolean =>
      isFirm || id === this.project.settings.startSceneId || this.#stored.tree(id).firmCount > 0;
    const all = [...stored.all()];
    const needed = all.filter(isNeeded);
    const kept = new Set(needed.length ? needed : all.sort(compareIds).slice(0, 1));
    for (const [id, actors] of this.#scenes) {
      const scene = stored.get(id);
      const isThere = !!scene && kept.has(scene);
      const record = isThere ? recordOf(id, scene, null, undefined, NO_COMPONENTS) : undefined;
      this.put(SCENES, id, record && { ...record, templateId: undefined });
      this.noteRescue(SCENES, id, isThere && scene.deleted ? 'revived' : undefined);
      actors.countSurvivors(isThere);
    }
  }

  #deriveTemplates(): void {
    this.#areTemplatesStale = false;
    const { templates } = this.project;
    const { records, rescues } = new DerivedTemplates(
      this.storedTemplates,
      this.#uses.keys(),
      this.rename,
    );
    for (const { id } of [...templates.values()])
      if (!records.has(id)) this.put(null, id, undefined);
    for (const [id, record] of records) this.put(null, id, record);
    for (const id of [...(this.rescues.get(null)?.keys() ?? []), ...rescues.keys()]) {
      this.noteRescue(null, id, rescues.get(id));
    }

    const oldRoutes = this.routes;
    this.routes = findRoutes(this.project, this.#builtIns);
    for (const id of new Set([...oldRoutes.keys(), ...this.routes.keys()])) {
      if (!isSameJson(oldRoutes.get(id), this.routes.get(id))) this.#outdateFollowers(id);
    }
    for (const [id, edit] of this.#change.records.get(null) ?? []) {
      const { before, after } = edit;
      const isInPlace = staysAtTop(edit) || isSameButForEntries(before, after);
      if (isInPlace && !this.routes.has(id)) {
        if (!isSameJson(before!.components, after!.components))
          this.#outdateFollowers(id, 'linked');
        continue;
      }
      this.#outdateFollowers(id);
      for (const parentId of isInPlace ? [] : [before?.parentId, after?.parentId]) {
        if (typeof parentId === 'string') this.#outdateFollowers(parentId);
      }
    }
  }

  /** The followers that are not `linked` hold no copy of the template's fields. */
  #outdateFollowers(templateId: string, which?: 'linked'): void {
    for (const [scene, actors] of this.#scenes) {
      const tree = this.project.tree(scene);
      if (which) actors.outdate(tree.linkedFollowers(templateId));
      else actors.outdate(tree.followers(templateId), { withChildren: true });
    }
  }
}
