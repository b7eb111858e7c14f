import { Group } from 'konva/lib/Group.js';
import { Shape } from 'konva/lib/Shape.js';
import { Circle } from 'konva/lib/shapes/Circle.js';
import { Line } from 'konva/lib/shapes/Line.js';
import { Rect } from 'konva/lib/shapes/Rect.js';

/** The Konva classes that a view template can use on a page with no Konva of its own. */
export const shapes = { Group, Shape, Rect, Circle, Line };
