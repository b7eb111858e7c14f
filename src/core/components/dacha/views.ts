import { sortingLayers } from '../../model/settings.js';
import type { ComponentDefinition } from '../define-component.js';
import { field } from '../field.js';
import { rules, type Place } from '../place.js';
import { count, disabled, fraction, number, points, size } from './field-makers.js';

const { boolean, color, select, string, struct } = field;

const sorting = {
  sortOffsetX: number(),
  sortOffsetY: number(),
  sortingLayer: select((project) => sortingLayers(project).map(({ name }) => name), {
    default: 'default',
  }),
};

// "substract" is how the engine spells it.
const BLENDINGS = ['normal', 'addition', 'substract', 'multiply'];

const view = {
  ...sorting,
  blending: select(BLENDINGS),
  opacity: fraction(1),
  disabled,
};

const image = {
  src: field.asset({ extensions: ['png'] }),
  // A negative size mirrors the image.
  width: number(10),
  height: number(10),
  slice: count(1, 1),
  flipX: boolean(),
  flipY: boolean(),
  color: color(),
};

function validateBlending(config: Place): void {
  config.at('blending').ifSet?.mustBeOneOf(BLENDINGS);
}

const validateImage = rules((config) => {
  validateBlending(config);
  config.at('color').mustBeColor();
});

export const Sprite: ComponentDefinition = {
  name: 'Sprite',
  fields: {
    ...image,
    fit: select(['stretch', 'repeat']),
    textureOffsetX: number(0, { fit: 'repeat' }),
    textureOffsetY: number(0, { fit: 'repeat' }),
    ...view,
  },
  validate: validateImage,
};

export const Mesh: ComponentDefinition = {
  name: 'Mesh',
  fields: {
    ...image,
    ...view,
    material: field.optional(struct({ name: string({ names: 'shaders' }), options: field.json() })),
  },
  validate: validateImage,
};

const SHAPES = ['rectangle', 'roundRectangle', 'circle', 'ellipse', 'line'];
const rectangles = { type: ['rectangle', 'roundRectangle'] };

export const Shape: ComponentDefinition = {
  name: 'Shape',
  fields: {
    type: select(SHAPES),
    sizeX: size(10, rectangles),
    sizeY: size(10, rectangles),
    radius: size(5, { type: ['roundRectangle', 'circle'] }),
    radiusX: size(5, { type: 'ellipse' }),
    radiusY: size(5, { type: 'ellipse' }),
    ...points({ type: 'line' }),
    fill: color({ allowEmpty: true }),
    strokeColor: color(),
    strokeWidth: size(0, { pixelLine: false }),
    strokeAlignment: fraction(0.5),
    pixelLine: boolean(),
    ...view,
  },
  validate: rules((shape) => {
    const [type, fill] = [shape.at('type'), shape.at('fill')];
    validateBlending(shape);
    type.ifSet?.mustBeOneOf(SHAPES);
    if (fill.value && type.value !== 'line') fill.mustBeColor();
    const hasStroke = shape.at('strokeWidth').value || shape.at('pixelLine').value;
    if (hasStroke) shape.at('strokeColor').mustBeColor();
  }),
};

export const BitmapText: ComponentDefinition = {
  name: 'BitmapText',
  fields: {
    text: field.text({ default: 'Text' }),
    font: field.asset({ extensions: ['fnt', 'xml'] }),
    fontSize: size(10),
    align: select(['left', 'center', 'right', 'justify'], { default: 'center' }),
    color: color({ default: '#000000' }),
    ...view,
  },
  validate: rules((config) => {
    validateBlending(config);
    config.at('color').mustBeColor();
    for (const key of ['text', 'font']) config.at(key).ifSet?.mustBe('string');
  }),
};

export const PixiView: ComponentDefinition = { name: 'PixiView', fields: sorting };
