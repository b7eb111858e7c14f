import { listedAssets } from '../assets/asset-library.js';
import type { EditorSession } from '../editor/editor-session.js';
import type { EditorEvent } from '../editor/events.js';
import { Listeners } from '../listeners.js';
import { isStructural, type Change } from '../model/change.js';
import { jsonEqual } from '../model/json.js';
import type { Project } from '../model/project.js';
import { storedId, type NodeRecord } from '../model/record.js';
import { collisionLayers, sortingLayers } from '../model/settings.js';
import { idOf, scopeOf, type Scope, type Target } from '../model/target.js';
import { allFollowers } from '../resolve/lineage.js';
import { WorkQueue } from '../work-queue.js';
import { AssetCheck } from './asset-check.js';
import type { Fault, Problem } from './problem.js';
import { fault, RecordCheck } from './record-check.js';
import { RecordTags } from './record-tags.js';

/** Milliseconds that let the first frame of a project be drawn before the first scan starts. */
const firstScanDelay = (project: Project): number => 200 + project.actorCount / 200;
/** Tags an asset's users with the key under which the renderer reports it. */
const ASSET = 'asset:';
const REFERENCE = 'reference:';

type Job = Generator<void>;

function describeLayers(project: Project): string {
  return JSON.stringify([sortingLayers(project), collisionLayers(project)]);
}

/**
 * What is wrong with an editor's project: `editor.service(Problems)`. It checks in the background,
 * everything once and then only what each edit touches.
 */
export class Problems {
  static readonly serviceKey = 'scene-elements/Problems';
  readonly #editor: EditorSession;
  readonly #listeners = new Listeners<void>();
  readonly #queue = new WorkQueue(() => this.#listeners.emit());
  #tags!: RecordTags;
  #faults!: Map<string, Fault>;
  /** The paths that are missing or not yet asked about. */
  #doubtful!: Set<string>;
  #check!: RecordCheck;
  #assets: AssetCheck | undefined;
  #layers = '';
  #list: Problem[] | undefined;
  #isScanWaiting = false;

  constructor(editor: EditorSession) {
    this.#editor = editor;
    editor.subscribe((event) => this.#hear(event));
    this.#hear({ type: 'open' });
  }

  /** As far as checking has come. */
  get list(): readonly Problem[] {
    return (this.#list ??= this.#collect());
  }

  get checking(): boolean {
    return this.#queue.busy || this.#assets!.busy;
  }

  /** Resolves to the list once nothing is left to check. */
  settled(): Promise<readonly Problem[]> {
    return new Promise((resolve) => {
      const test = (): void => {
        if (this.checking) return;
        stop();
        resolve(this.list);
      };
      const stop = this.subscribe(test);
      this.#queue.run();
    });
  }

  /** Tells when `list` or `checking` may have changed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  #hear(event: EditorEvent): void {
    const editor = this.#editor;
    if (event.type === 'open') {
      this.#queue.clear();
      this.#isScanWaiting = false;
      this.#tags = new RecordTags();
      this.#faults = new Map();
      this.#doubtful = new Set();
    }
    // A viewer's reader can mend nothing, so it sends no request for files that it does not draw.
    const mayAskNow = event.type === 'status' && this.#assets?.isOffline && !editor.readonly;
    if (event.type === 'open' || event.type === 'assets' || mayAskNow) {
      this.#assets?.stop();
      this.#assets = new AssetCheck(editor.assets, editor.readonly, (path) => this.#answered(path));
      this.#scan(firstScanDelay(editor.project));
      this.#publish();
    } else if (event.type === 'components') {
      this.#scan();
    } else if (event.type === 'reports') {
      // A file that exists but does not load has users that were not noted.
      const isUnplaced = (key: string): boolean =>
        key.startsWith(ASSET) && !this.#doubtful.has(key.slice(ASSET.length));
      const keys = [...editor.reports.keys()].filter(isUnplaced);
      for (const key of keys) this.#doubtful.add(key.slice(ASSET.length));
      if (keys.length) this.#scan();
      this.#publish();
    } else if (event.type === 'change' && event.origin !== 'preview') {
      const { change } = event;
      if (change.settings && describeLayers(editor.project) !== this.#layers) this.#scan();
      if (change.settings || change.scenes.size) this.#list = undefined;
      this.#queue.add(this.#follow(change));
    }
  }

  #publish(): void {
    this.#list = undefined;
    this.#listeners.emit();
  }

  #answered(path: string): void {
    if (!this.#isFaulty(path)) {
      this.#doubtful.delete(path);
      this.#queue.add(this.#visitAll(this.#tags.targets(ASSET + path)));
    }
    this.#publish();
  }

  #isFaulty(path: string): boolean {
    return !this.#assets!.isSound(path) || this.#editor.reports.has(ASSET + path);
  }

  #scan(delay?: number): void {
    const { project, components } = this.#editor;
    this.#check = new RecordCheck(project, components);
    this.#layers = describeLayers(project);
    if (!this.#isScanWaiting) this.#queue.add(this.#visitProject(project), delay);
    this.#isScanWaiting = true;
  }

  *#visitProject(project: Project): Job {
    this.#isScanWaiting = false;
    for (const path of listedAssets(project)) if (this.#isFaulty(path)) this.#doubtful.add(path);
    for (const scope of [null, ...project.sceneIds]) {
      for (const { id } of project.tree(scope).values()) yield this.#visit(scope, id);
    }
  }

  *#visitAll(targets: Iterable<Target>): Job {
    for (const target of targets) yield this.#visit(scopeOf(target), idOf(target));
  }

  *#follow(change: Change): Job {
    const { project } = this.#editor;
    const referenced = new Set<string>();
    const touch = (scope: Scope, record: NodeRecord): unknown =>
      referenced.add(record.id).add(project.tree(scope).rootOf(record).id);
    const handedOn = (template: NodeRecord | undefined): unknown =>
      template && [template.name, this.#check.inheritedReferences(template)];
    for (const [scope, edits] of change.records) {
      for (const [id, edit] of edits) {
        yield this.#visit(scope, id);
        const { before, after } = edit;
        const isSame = scope !== null || jsonEqual(handedOn(before), handedOn(after));
        if (isSame && !isStructural(edit) && before?.templateId === after?.templateId) continue;
        for (const record of [before, after]) if (record) touch(scope, record);
        // What lies under it may have entered or left an instance.
        if (before && after && before.parentId !== after.parentId) {
          for (const member of project.tree(scope).branch(after))
            yield this.#visit(scope, member.id);
        }
        for (const [where, follower] of scope === null ? allFollowers(project, id) : []) {
          touch(where, follower);
          yield this.#visit(where, follower.id);
        }
      }
    }
    for (const id of referenced) yield* this.#visitAll(this.#tags.targets(REFERENCE + id));
  }

  #visit(scope: Scope, id: string): void {
    const record = this.#editor.project.tree(scope).get(id);
    const tags: string[] = [];
    if (record) {
      this.#check.check(scope, record, {
        reference: (referenced) => tags.push(REFERENCE + referenced),
        asset: (path) => {
          if (/^data:image\//i.test(path) || !this.#isFaulty(path)) return;
          this.#doubtful.add(path);
          tags.push(ASSET + path);
        },
        fault: (found) => {
          const tag = JSON.stringify(found.message);
          this.#faults.set(tag, found);
          tags.push(tag);
        },
      });
    }
    if (this.#tags.set(scope, id, tags)) this.#list = undefined;
  }

  #collect(): Problem[] {
    const { project, reports } = this.#editor;
    const { scenes, settings } = project;
    const list: Problem[] = [];
    if (!scenes.has(settings.startSceneId as string)) {
      list.push({ ...fault('start-scene', 'problem.startScene'), targets: new Set() });
    }
    for (const scene of scenes.children(null)) {
      const id = storedId(scene);
      if (id === scene.id) continue;
      const repeated = fault('repeated-id', 'problem.repeatedScene', { id });
      list.push({ ...repeated, targets: new Set(), sceneId: scene.id });
    }
    for (const [tag, found] of this.#faults) {
      const targets = this.#tags.targets(tag);
      if (targets.size) list.push({ ...found, targets });
      else this.#faults.delete(tag);
    }
    const listed = new Set(listedAssets(project));
    for (const path of this.#doubtful) {
      const message = this.#assets!.faultOf(path);
      const targets = this.#tags.targets(ASSET + path);
      if (message && (targets.size || listed.has(path)) && !reports.has(ASSET + path)) {
        list.push({ kind: 'asset', message, targets });
      }
    }
    for (const [key, { message, target }] of reports) {
      const targets = target ? new Set([target]) : this.#tags.targets(key);
      list.push({ kind: key.startsWith(ASSET) ? 'asset' : 'report', message, targets });
    }
    return list;
  }
}
