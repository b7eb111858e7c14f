import {
  backgroundColor,
  limits,
  type Editor,
  type JsonObject,
  type Project,
} from '../../../core/index.js';
import type { PaceOptions } from '../format/pace.js';
import { Follower } from './follow.js';
import { idsOf } from './ids.js';
import type { Job, Steps } from './job.js';
import { Layers } from './layers.js';
import { allImages, allTilesets, countOf, type LoadedMap } from './load-map.js';
import { definedOnly } from './made.js';
import { Notes, refusal, type ImportNote } from './messages.js';
import { Properties } from './properties.js';
import { entryOf } from './records.js';
import { Sources } from './sources.js';
import { claimFormat, hasSystem, mapOf, storeMap } from './stored.js';
import { Templates } from './templates.js';
import { sizeOfImage } from './tilesets.js';

/** How long the import works before it lets the page draw and hear Cancel. */
const SLICE_MS = 50;

export interface ImportMapOptions extends PaceOptions {
  /** The id of a scene to update, which an earlier import made. By default a scene is added. */
  readonly scene?: string | undefined;
}

export interface ImportedMap {
  readonly sceneId: string;
  /** All that could not be carried over. */
  readonly notes: readonly ImportNote[];
}

/** A scene that was made from a map, with that map's name and its path from the project. */
export interface MapScene {
  readonly sceneId: string;
  readonly name: string;
  readonly origin: string | undefined;
}

export function mapScenes(project: Project): MapScene[] {
  return project.sceneIds.flatMap((sceneId) => {
    const map = mapOf(project, sceneId);
    return map ? { sceneId, name: map.name, origin: map.origin } : [];
  });
}

/** Without a file that it cannot do without, an update would take all that is in it for deleted. */
function checkComplete(job: Job): void {
  const { map } = job.loaded;
  const lacking = map.missing[0] ?? allImages(map).find((image) => !sizeOfImage(job, image));
  if (lacking) throw refusal('needsFile', { path: lacking.path });
}

/** A new project has one scene, with at most a camera. */
function isBlank(project: Project): boolean {
  const [first, ...others] = project.sceneIds;
  if (others.length || project.templates.size || project.actorCount > 1) return false;
  return !first || [...project.tree(first).values()].every((actor) => entryOf(actor, 'Camera'));
}

/** Another “level 1” must not become “level 2”, which is some other map's name. */
function addScene(editor: Editor, wanted: string): string {
  const taken = new Set(editor.project.scenes.children(null).map(({ name }) => name));
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted} (${count})`;
  return editor.createScene(name);
}

/** All scenes share one background, so only a project's first map sets it. */
function followBackground({ editor, loaded, notes }: Job, isFirst: boolean): void {
  const { project } = editor;
  const color = loaded.map.backgroundColor;
  if (!color || color === backgroundColor(project)) return;
  if (isFirst && hasSystem(project, 'Renderer'))
    editor.setOption('systems', 'Renderer', 'backgroundColor', color);
  else notes.add('background', { color });
}

function sceneData({ loaded, properties }: Job): JsonObject {
  const { map, name } = loaded;
  const { orientation, renderOrder, width, height, infinite, tileWidth, tileHeight } = map;
  const described = properties.dataOf(map, name);
  const tiled = definedOnly({
    ...{ orientation, renderOrder, width, height, infinite, tileWidth, tileHeight },
    backgroundColor: map.backgroundColor,
    class: described.class,
  });
  return definedOnly({ tiled, properties: described.properties });
}

function* importSteps(editor: Editor, loaded: LoadedMap, scene: string | undefined): Steps<Job> {
  const { project } = editor;
  claimFormat(editor);
  const isFirst = isBlank(project);
  const sceneId = scene ?? addScene(editor, loaded.name.trim() || 'Map');
  if (isFirst) editor.setStartScene(sceneId);
  const before = mapOf(project, sceneId);
  if (scene !== undefined && !before) {
    throw refusal('notImported', { name: project.scenes.get(scene)?.name ?? scene });
  }
  const notes = new Notes();
  const ids = idsOf(loaded.map);
  const sources = new Sources(editor, loaded, sceneId, before);
  const properties = new Properties(editor, notes, ids.actorOf);
  const job: Job = { editor, sceneId, loaded, notes, sources, properties };
  if (before) checkComplete(job);
  for (const { kind, path } of loaded.missing) notes.add(`missing.${kind}`, { path });
  followBackground(job, isFirst);

  const templates = new Templates(job);
  for (const tileset of allTilesets(loaded.map)) yield* templates.addTileset(tileset);
  const layers = yield* new Layers(job, ids, templates, before).follow();
  const data = sceneData(job);
  const follower = new Follower(editor, sceneId, notes);
  follower.followData({ scene: sceneId }, project.scenes.get(sceneId)!, before?.data ?? {}, data);
  const origin = loaded.origin ?? before?.origin;
  storeMap(editor, sceneId, { name: loaded.name, origin, sources: sources.used, data, ...layers });
  return job;
}

/** A picture that the map has not changed is left alone, in case it was repainted here. */
async function storePictures({ editor, sources }: Job): Promise<void> {
  const { assets, project } = editor;
  const write = async (path: string, bytes: Uint8Array, isKnown: boolean): Promise<void> => {
    if (isKnown && ((await assets.has(path)) || editor.project !== project)) return;
    const type = path.endsWith('.png') ? 'image/png' : '';
    await assets.write(path, new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
  };
  await Promise.all(
    Array.from(sources.files, ([path, { bytes, isKnown }]) =>
      // The file then stays in the page, and the next save tries again.
      write(path, bytes, isKnown).catch((error: Error) => editor.notify(error.message, 'error')),
    ),
  );
}

/**
 * Adds a map as a scene, or updates the scene that it became, as one undo step. Its pictures are
 * then written to `editor.assets`. Nothing else may edit the project until it has settled. After an
 * abort, the project is as it was.
 */
export async function importMap(
  editor: Editor,
  loaded: LoadedMap,
  { scene, signal, onProgress }: ImportMapOptions = {},
): Promise<ImportedMap> {
  const { project } = editor;
  const { tiles, objects } = countOf(loaded.map);
  const replaced = scene !== undefined && project.scenes.has(scene) ? project.tree(scene).size : 0;
  if (project.actorCount - replaced + tiles + objects > limits.actors) {
    const [count, limit] = [tiles + objects, limits.actors].map((it) => it.toLocaleString('en'));
    throw refusal('tooMany', { count: count!, limit: limit! });
  }
  // Each object is worked out and then written.
  const total = tiles + objects * 2 + 1;
  const steps = importSteps(editor, loaded, scene);
  let done = 0;
  let job: Job | undefined;
  const work = (): void => {
    const end = performance.now() + SLICE_MS;
    while (!job && performance.now() < end) {
      const step = steps.next();
      if (step.done) job = step.value;
      else done += step.value;
    }
  };

  const gesture = editor.beginGesture('import');
  try {
    while (!job) {
      signal?.throwIfAborted();
      if (!gesture.active) throw refusal('interrupted');
      gesture.extend(work);
      onProgress?.(Math.min(1, done / total));
      if (!job) await new Promise((resolve) => setTimeout(resolve));
    }
    signal?.throwIfAborted();
    gesture.commit();
  } finally {
    gesture.cancel();
  }
  await storePictures(job);
  onProgress?.(1);
  return { sceneId: (job as Job).sceneId, notes: (job as Job).notes.all };
}
