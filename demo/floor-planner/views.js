import { shapes, ViewTemplate } from 'scene-elements';
import { FLOORS, squareMetres } from './components.js';

const { Circle, Group, Rect, Shape } = shapes;
const INK = '#39404f';

const box = (width, height, more) =>
  new Rect({ x: -width / 2, y: -height / 2, width, height, ...more });

export class RoomView extends ViewTemplate {
  sortingLayer = 'rooms';

  getInstance({ name, config }) {
    const { width, depth, floor } = config;
    const caption = `${name}, ${squareMetres(config).toFixed(1)} m²`;
    const sceneFunc = (context) => {
      context.font = '600 18px system-ui';
      context.fillStyle = INK;
      context.fillText(caption, 18 - width / 2, 34 - depth / 2, width - 36);
    };
    const walls = { fill: FLOORS[floor]?.fill, stroke: INK, strokeWidth: 10 };
    return new Group().add(box(width, depth, walls), new Shape({ sceneFunc }));
  }
}

export class FurnitureView extends ViewTemplate {
  getInstance({ config: { form, width, depth, colour } }) {
    const style = { fill: colour, stroke: INK, strokeWidth: 2, cornerRadius: 6 };
    if (form === 'round') return new Circle({ radius: width / 2, scaleY: depth / width, ...style });
    if (form === 'table') return box(width, depth, style);
    const back = box(width, depth / 4, { ...style, y: depth / 4 });
    return new Group().add(box(width, depth, style), back);
  }
}
