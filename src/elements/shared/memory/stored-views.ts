import { isObject, type JsonObject } from '../../../core/model/json.js';

/** A later format takes another key, so that two releases on one site leave each other's alone. */
const KEY = 'scene-elements.views.1';
const PROJECTS_KEPT = 30;

/** A project has no id, so it is known by where it came from and by any one of its scenes. */
export interface Identity {
  readonly place: string;
  readonly scenes: readonly string[];
}

/** The stored format is a list of these, the latest first. */
interface StoredView extends Identity {
  readonly values: JsonObject;
}

const isOf = (view: StoredView, { place, scenes }: Identity): boolean =>
  view.place === place && view.scenes.some((id) => scenes.includes(id));

/** Storage that is blocked, full or damaged costs only a convenience, so it is no fault. */
function readAll(): StoredView[] {
  try {
    const all = JSON.parse(localStorage.getItem(KEY) ?? '[]') as StoredView[];
    return all.filter((view) => Array.isArray(view.scenes) && isObject(view.values));
  } catch {
    return [];
  }
}

export function readView(identity: Identity): JsonObject {
  return readAll().find((view) => isOf(view, identity))?.values ?? {};
}

/** Adds to what is stored, which another tab may have changed. */
export function writeView(identity: Identity, changed: JsonObject): void {
  const all = readAll();
  const old = all.find((view) => isOf(view, identity));
  const view = { ...identity, values: { ...old?.values, ...changed } };
  const kept = [view, ...all.filter((other) => other !== old)].slice(0, PROJECTS_KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // As in `readAll`.
  }
}
