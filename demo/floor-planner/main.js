import { ContextConsumer } from '@lit/context';
import { css, html, LitElement } from 'lit';
import { defineComponent, editorContext, field, resolveScene } from 'scene-elements';
import { shapes, Tools, ViewTemplate, ViewTemplates } from 'scene-elements';

const { Circle, Group, Rect, Shape } = shapes;
const FLOORS = {
  Oak: { fill: '#f0dfc4', price: 68 },
  Carpet: { fill: '#dbe3ee', price: 31 },
  Tile: { fill: '#e1eee8', price: 45 },
};

// One unit is a centimetre.
const length = (initial) => field.number({ default: initial, min: 10, step: 10 });
const Room = defineComponent('Room', {
  width: length(400),
  depth: length(300),
  floor: field.select(Object.keys(FLOORS)),
});
const Furniture = defineComponent('Furniture', {
  product: field.string({ default: 'Table' }),
  price: field.number({ default: 100, min: 0, label: 'Price (€)' }),
  form: field.select(['table', 'seat', 'round']),
  width: length(120),
  depth: length(60),
  colour: field.color({ default: '#ffffff' }),
});

const box = (width, height, more) =>
  new Rect({ x: -width / 2, y: -height / 2, width, height, ...more });

class RoomView extends ViewTemplate {
  sortingLayer = 'rooms';

  getInstance({ name, config: { width, depth, floor } }) {
    const sceneFunc = (context) => {
      context.font = '600 18px system-ui';
      context.fillStyle = '#4b5262';
      const area = ((width * depth) / 1e4).toFixed(1);
      context.fillText(`${name}, ${area} m²`, 18 - width / 2, 34 - depth / 2, width - 36);
    };
    const walls = { fill: FLOORS[floor].fill, stroke: '#39404f', strokeWidth: 10 };
    return new Group().add(box(width, depth, walls), new Shape({ sceneFunc }));
  }
}

class FurnitureView extends ViewTemplate {
  getInstance({ config: { form, width, depth, colour } }) {
    const style = { fill: colour, stroke: '#39404f', strokeWidth: 2, cornerRadius: 6 };
    if (form === 'round') return new Circle({ radius: width / 2, ...style });
    if (form === 'table') return box(width, depth, style);
    const back = box(width, depth / 4, { ...style, y: depth / 4 });
    return new Group().add(box(width, depth, style), back);
  }
}

const roomTool = {
  id: 'room',
  label: 'Draw room',
  cursor: 'crosshair',
  press: (start, context) => ({
    move: (end) =>
      context.gesture('draw room').update(() => {
        const { editor } = context;
        const [x1, y1, x2, y2] = [start.x, start.y, end.x, end.y].map(
          (n) => Math.round(n / 10) * 10,
        );
        const [sceneId, x, y] = [editor.view.state.sceneId, (x1 + x2) / 2, (y1 + y2) / 2];
        const actor = editor.createActor({ sceneId, name: 'Room', x, y });
        const [width, depth] = [x2 - x1, y2 - y1].map((side) => Math.max(10, Math.abs(side)));
        editor.setConfig({ scene: sceneId, actor }, 'Room', { width, depth, floor: 'Oak' });
      }),
  }),
};

const everyActor = (actors) => actors.flatMap((actor) => [actor, ...everyActor(actor.children)]);

function billOf({ project, view }) {
  const lines = new Map();
  const add = (item, amount, cost) => {
    const line = lines.get(item) ?? { amount: 0, cost: 0 };
    lines.set(item, { amount: line.amount + amount, cost: line.cost + cost });
  };
  for (const { components } of everyActor(resolveScene(project, view.state.sceneId))) {
    const { Room: room, Furniture: piece } = components;
    const area = room && (room.width * room.depth) / 1e4;
    if (room) add(`${room.floor} floor, m²`, area, area * FLOORS[room.floor].price);
    if (piece) add(piece.product, 1, piece.price);
  }
  return [...lines].sort(([a], [b]) => a.localeCompare(b));
}

const euros = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'EUR',
  maximumFractionDigits: 0,
});

/** A panel of the host's own. It finds its editor as the built-in ones do. */
class BillOfMaterials extends LitElement {
  static styles = css`
    table {
      width: 100%;
      border-spacing: 0 4px;
      text-align: end;
      font-variant-numeric: tabular-nums;
    }
    caption,
    tfoot {
      font-weight: 600;
    }
    caption,
    td:first-child {
      text-align: start;
    }
  `;

  #editor = new ContextConsumer(this, {
    context: editorContext,
    callback: (editor) => editor.subscribe(() => this.requestUpdate()),
  });

  render() {
    const lines = billOf(this.#editor.value);
    const row = (item, amount, cost) =>
      html`<tr>
        <td>${item}</td>
        <td>${amount}</td>
        <td>${euros.format(cost)}</td>
      </tr>`;
    const total = lines.reduce((sum, [, { cost }]) => sum + cost, 0);
    return html`<table>
      <caption>
        Bill of materials
      </caption>
      ${lines.map(([item, { amount, cost }]) => row(item, +amount.toFixed(1), cost))}
      <tfoot>
        ${row('Total', '', total)}
      </tfoot>
    </table>`;
  }
}
customElements.define('bill-of-materials', BillOfMaterials);

const { editor, loadComplete } = document.querySelector('scene-editor');
editor.components.define(Room, Furniture);
editor.service(ViewTemplates).register('Room', new RoomView());
editor.service(ViewTemplates).register('Furniture', new FurnitureView());
editor.service(Tools).add(roomTool);
editor.view.set({ gridStep: 10 });

await loadComplete;
const [firstRoom] = editor.project.tree(editor.scope).children(null);
editor.select([{ scene: editor.scope, actor: firstRoom.id }]);
