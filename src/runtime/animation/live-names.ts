// How the properties of dacha's live components differ from the fields that a file stores.

type Values = Readonly<Record<string, unknown>>;
/** Stored fields, by the path of their live property. */
type Names = Readonly<Record<string, string>>;

const pair = (live: string, stored = live): Names => ({
  [`${live}.x`]: `${stored}X`,
  [`${live}.y`]: `${stored}Y`,
});

const sorting = pair('sortOffset');

const size = pair('size');
const radius = { radius: 'radius' };
const ends = { ...pair('point1'), ...pair('point2') };

/** What each type of Shape and of Collider has. */
const GEOMETRIES = new Map<unknown, Names>([
  ['rectangle', size],
  ['roundRectangle', { ...size, ...radius }],
  ['circle', radius],
  ['ellipse', pair('radius')],
  ['line', ends],
  ['box', size],
  ['capsule', { ...radius, height: 'height' }],
  ['segment', ends],
]);

function geometry(holder: string, { type }: Values): Names {
  const names = Object.entries({ type: 'type', ...GEOMETRIES.get(type) });
  return Object.fromEntries(names.map(([live, stored]) => [`${holder}.${live}`, stored]));
}

const FIXED_NAMES = new Map<string, Names>([
  [
    'Transform',
    {
      ...pair('local.position', 'offset'),
      'local.rotationDeg': 'rotation',
      ...pair('local.scale', 'scale'),
    },
  ],
  ['Sprite', { ...sorting, ...pair('textureOffset') }],
  ['Mesh', sorting],
  ['BitmapText', sorting],
  ['PixiView', sorting],
  ['RigidBody', pair('oneWayNormal')],
  ['CharacterBody', pair('upDirection')],
]);

/** The stored fields that have another name on the live component. */
export function renamedFields(component: string, values: Values): Names {
  if (component === 'Shape') return { ...sorting, ...geometry('geometry', values) };
  if (component === 'Collider') return { ...pair('offset'), ...geometry('shape', values) };
  return FIXED_NAMES.get(component) ?? {};
}

const GEOMETRY_FIELDS = new Set([...GEOMETRIES.values()].flatMap((names) => Object.values(names)));

/** Whether the live component lacks a property of this stored field's name. */
export function isStoredOnly(component: string, values: Values, field: string): boolean {
  if (['Shape', 'Collider'].includes(component) && GEOMETRY_FIELDS.has(field)) return true;
  return livePath(component, values, field) !== field;
}

/** The properties that a file may not store, as they are when the game starts. Each call makes new ones. */
export function liveOnlyValues(component: string): Values {
  switch (component) {
    case 'Sprite':
      return { currentFrame: 0, textureOffsetX: 0, textureOffsetY: 0 };
    case 'Mesh':
      return { currentFrame: 0 };
    case 'RigidBody':
      return { linearVelocity: { x: 0, y: 0 }, angularVelocity: 0 };
    case 'CharacterBody':
      return { velocity: { x: 0, y: 0 }, onGround: false, onWall: false, onCeiling: false };
    default:
      return {};
  }
}

/** The path on dacha's live component of a stored field: `offsetX` gives `local.position.x`. */
export function livePath(component: string, values: Values, field: string): string {
  const renamed = Object.entries(renamedFields(component, values));
  return renamed.find(([, stored]) => stored === field)?.[0] ?? field;
}
