import { formatPath, type FieldPath } from '../../components/field-values.js';
import { checkLimit } from '../../limits.js';
import { isList, isObject, objectsIn, type Json, type JsonObject } from '../../model/json.js';
import { ProjectError } from '../../project-error.js';

function refuse(path: FieldPath): never {
  throw new ProjectError('file.tooOld', { path: formatPath(path) });
}

/** Keys of shapes whose meaning is not known to us. Opening such a file would lose what they hold. */
const OLDER_KEYS = ['prefabs', 'entities', 'prefabName', 'templateName', 'levelName'];

function refuseOlderKeys(holder: JsonObject, path: FieldPath): void {
  for (const key of OLDER_KEYS) {
    const value = holder[key];
    if (isList(value) ? value.length : value) refuse([...path, key]);
  }
}

/** The record and all under it, with `gameObjects` called `listKey`, or `children` further down. */
function convertRecord(record: Json, listKey: string, path: FieldPath): Json {
  if (!isObject(record)) return record;
  checkLimit('nesting', path.length / 2 - 2);
  refuseOlderKeys(record, path);
  const { gameObjects, [listKey]: current } = record;
  const hasOld = gameObjects !== undefined;
  if (hasOld && !isList(gameObjects)) refuse([...path, 'gameObjects']);
  const storedKey = hasOld ? 'gameObjects' : listKey;
  const items = [current, gameObjects].flatMap((list) => (isList(list) ? list : []));
  if (!hasOld && !items.length) return record;

  const converted = items.map((item, index) =>
    convertRecord(item, 'children', [...path, storedKey, index]),
  );
  const entries = Object.entries(record).map(([key, value]): [string, Json] =>
    key === 'gameObjects' || key === listKey ? [listKey, converted] : [key, value],
  );
  return Object.fromEntries(entries);
}

/** A level that keeps its actors under some other key would become an empty scene. */
function refuseUnreadActors(level: JsonObject, index: number): void {
  if (isList(level.actors)) return;
  const holdsActors = (key: string): boolean =>
    objectsIn(level[key]).some((item) => 'components' in item || 'children' in item);
  const key = Object.keys(level).find(holdsActors);
  if (key) refuse(['levels', index, key]);
}

/**
 * A file of levels with the keys of dacha 0.12, in which actors were no longer `gameObjects`. Throws a
 * `ProjectError` that names the key for any older shape.
 */
export function withActorKeys(root: JsonObject): JsonObject {
  refuseOlderKeys(root, []);
  objectsIn(root.scenes).forEach((scene, index) => refuseOlderKeys(scene, ['scenes', index]));
  const convert = (key: string, listKey: string): JsonObject => {
    const list = root[key];
    if (!isList(list)) return {};
    return { [key]: list.map((item, index) => convertRecord(item, listKey, [key, index])) };
  };
  const converted = {
    ...root,
    ...convert('levels', 'actors'),
    ...convert('templates', 'children'),
  };
  objectsIn(converted.levels).forEach(refuseUnreadActors);
  return converted;
}
