// Makers of the parts of a stored Animatable.

let lastId = 0;
const nextId = () => `id${++lastId}`;

/** Frames that set one path to each of the values. */
export const frames = (path: string, values: unknown[]) =>
  values.map((value) => ({ [path]: value }));

/** Each frame is given as values by path. */
export const timeline = (list: object[], looped = true) => ({
  looped,
  frames: list.map((values) => ({
    id: nextId(),
    fields: Object.entries(values).map(([name, value]) => ({
      id: nextId(),
      name,
      type: typeof value,
      value,
    })),
  })),
});

/** Its name is its id. */
export const state = (id: string, list: object[] = [{}], rest = {}) => ({
  id,
  name: id,
  type: 'individual',
  speed: 1,
  timeline: timeline(list),
  transitions: [],
  ...rest,
});

export const transition = (to: string, conditions: object[] = [], time = 0) => ({
  id: nextId(),
  state: to,
  time,
  conditions,
});

export const onEvent = (eventType: string) => ({
  id: nextId(),
  type: 'event',
  props: { eventType },
});

export const comparing = (path: string | string[], operation: string, value: unknown) => ({
  id: nextId(),
  type: 'comparator',
  props: {
    operation,
    arg1: { type: 'componentValue', value: path },
    arg2: { type: typeof value, value },
  },
});
