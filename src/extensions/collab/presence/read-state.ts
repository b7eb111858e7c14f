// Anyone in the room can send anything, so nothing of a peer's state is used before it is read here.
import type { ActorPose, Point } from '../../../core/index.js';
import type { Box } from '../../../render/index.js';
import { MAX_ACTORS, type Draft, type Selected, type State } from './state.js';

const MAX_NUMBER = 1e9;

type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value ? (value as Fields) : {};

const itemsOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value.slice(0, MAX_ACTORS) : [];

const entriesOf = (value: unknown): [string, unknown][] =>
  Object.entries(fieldsOf(value)).slice(0, MAX_ACTORS);

const isText = (value: unknown): value is string => typeof value === 'string';

const isNumber = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) <= MAX_NUMBER;

function readPoint(value: unknown): Point | undefined {
  const { x, y } = fieldsOf(value);
  return isNumber(x) && isNumber(y) ? { x, y } : undefined;
}

function readBox(value: unknown): Box | undefined {
  const { minX, minY, maxX, maxY } = fieldsOf(value);
  const isBox = isNumber(minX) && isNumber(minY) && isNumber(maxX) && isNumber(maxY);
  return isBox && minX <= maxX && minY <= maxY ? { minX, minY, maxX, maxY } : undefined;
}

/** Only numbers, so that a peer who may not edit cannot put text or images in the scene either. */
function readPose(value: unknown): ActorPose {
  const numbersOf = (fields: unknown): Record<string, number> =>
    Object.fromEntries(entriesOf(fields).filter((it): it is [string, number] => isNumber(it[1])));
  return Object.fromEntries(entriesOf(value).map(([name, fields]) => [name, numbersOf(fields)]));
}

function readSelected(value: unknown): Selected {
  const { actors, templates, count, box } = fieldsOf(value);
  return {
    actors: itemsOf(actors).filter(isText),
    templates: itemsOf(templates).filter(isText),
    count: isNumber(count) ? count : 0,
    box: readBox(box),
  };
}

function readDraft(value: unknown): Draft {
  const { poses, boxes } = fieldsOf(value);
  return {
    poses: itemsOf(poses)
      .map(itemsOf)
      .flatMap(([id, pose]) => (isText(id) ? [[id, readPose(pose)] as const] : [])),
    boxes: itemsOf(boxes).flatMap((box) => readBox(box) ?? []),
  };
}

/** Leaves out each part that is malformed, and what is past the limits. */
export function readState(value: unknown): State {
  const { sceneId, templateId, view, pointer, selected, draft, following } = fieldsOf(value);
  return {
    sceneId: isText(sceneId) ? sceneId : undefined,
    templateId: isText(templateId) ? templateId : undefined,
    view: readBox(view),
    pointer: readPoint(pointer),
    selected: selected ? readSelected(selected) : undefined,
    draft: draft ? readDraft(draft) : undefined,
    following: typeof following === 'number' ? following : undefined,
  };
}
