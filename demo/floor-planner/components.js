import { defineComponent, field } from 'scene-elements';

/** Prices are in euros a square metre. */
export const FLOORS = {
  Oak: { fill: '#f0dfc4', price: 68 },
  Carpet: { fill: '#dbe3ee', price: 31 },
  Tile: { fill: '#e1eee8', price: 45 },
};

// One unit is a centimetre.
export const SHORTEST = 10;
const length = (initial, label) =>
  field.number({ default: initial, min: SHORTEST, step: 10, label });
const hidden = field.number({ default: 1, when: () => false });

/** The built-in Transform without its scale, so that a thing's size is what its fields say. */
export const Transform = defineComponent(
  'Transform',
  {
    offsetX: field.number({ step: 10 }),
    offsetY: field.number({ step: 10 }),
    rotation: field.number({ step: 15 }),
    scaleX: hidden,
    scaleY: hidden,
  },
  { label: 'Position', removable: false },
);

export const Room = defineComponent('Room', {
  width: length(400, 'Width (cm)'),
  depth: length(300, 'Depth (cm)'),
  floor: field.select(Object.keys(FLOORS)),
});

export const Furniture = defineComponent('Furniture', {
  product: field.string({ default: 'Table' }),
  price: field.number({ default: 100, min: 0, label: 'Price (€)' }),
  form: field.select(['table', 'seat', 'round']),
  width: length(120, 'Width (cm)'),
  depth: length(60, 'Depth (cm)'),
  colour: field.color({ default: '#ffffff' }),
});

export const squareMetres = ({ width, depth }) => (width * depth) / 10_000;
