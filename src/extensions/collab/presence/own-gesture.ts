import {
  modernConfig,
  type ActorPose,
  type Change,
  type Config,
  type Editor,
  type NodeRecord,
} from '../../../core/index.js';
import type { SceneGeometry } from '../../../render/index.js';
import { boxAround } from './boxes.js';
import { isSmall, MAX_ACTORS, type Draft } from './state.js';

function configOf({ components }: NodeRecord, name: string): Config {
  const config = components.findLast((entry) => entry.name === name)?.config;
  return modernConfig(name, typeof config === 'object' && config ? config : {});
}

function changedNumbers(before: NodeRecord, after: NodeRecord): ActorPose {
  const changed = after.components.flatMap(({ name }) => {
    const was = configOf(before, name);
    const fields = Object.entries(configOf(after, name)).filter(
      ([key, value]) => typeof value === 'number' && value !== was[key],
    );
    return fields.length ? [[name, Object.fromEntries(fields)]] : [];
  });
  return Object.fromEntries(changed);
}

/** What this editor's unfinished gesture has done to the scene or template that is shown. */
export class OwnGesture {
  readonly #editor: Editor;
  /** Each record that it has touched, as it was before. */
  readonly #before = new Map<string, NodeRecord | undefined>();

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  touches(id: string): boolean {
    return this.#before.has(id);
  }

  /** Takes one move of the gesture. */
  add(preview: Change): void {
    for (const [id, { before, after }] of preview.records.get(this.#editor.scope!) ?? []) {
      if (!this.#before.has(id)) this.#before.set(id, before);
      // A gesture that starts again on each move may add other records each time.
      else if (!after && !this.#before.get(id)) this.#before.delete(id);
    }
  }

  clear(): void {
    this.#before.clear();
  }

  draft(geometry: SceneGeometry | undefined): Draft | undefined {
    if (!this.#before.size) return undefined;
    const detailed = this.#before.size <= MAX_ACTORS && this.#inDetail(geometry);
    if (detailed && isSmall(detailed)) return detailed;
    const box = boxAround(this.#before.keys(), geometry);
    return { poses: [], boxes: box ? [box] : [] };
  }

  #inDetail(geometry: SceneGeometry | undefined): Draft {
    const { project, scope } = this.#editor;
    const touched = [...this.#before];
    return {
      poses: touched.flatMap(([id, before]) => {
        const after = before && project.tree(scope!).get(id);
        return before ? [[id, after ? changedNumbers(before, after) : {}] as const] : [];
      }),
      boxes: touched.flatMap(([id, before]) => (before ? [] : (boxAround([id], geometry) ?? []))),
    };
  }
}
