import { resolveScene } from 'scene-elements';
import { FLOORS, squareMetres } from './components.js';

const everyActor = (actors) => actors.flatMap((actor) => [actor, ...everyActor(actor.children)]);

/** What the floor that is shown would cost: `{ lines: [{ item, amount, cost }], total }`. */
export function billOf({ project, view }) {
  const { sceneId } = view.state;
  const byItem = new Map();
  const add = (item, amount, price) => {
    const line = byItem.get(item) ?? { amount: 0, cost: 0 };
    byItem.set(item, { item, amount: line.amount + amount, cost: line.cost + amount * price });
  };
  for (const { components } of everyActor(sceneId ? resolveScene(project, sceneId) : [])) {
    const { Room: room, Furniture: piece } = components;
    if (room) add(`${room.floor} floor, m²`, squareMetres(room), FLOORS[room.floor]?.price ?? 0);
    if (piece) add(String(piece.product), 1, piece.price);
  }
  const lines = [...byItem.values()]
    .map(({ item, amount, cost }) => ({ item, amount: +amount.toFixed(2), cost: Math.round(cost) }))
    .sort((a, b) => a.item.localeCompare(b.item));
  return { lines, total: lines.reduce((sum, { cost }) => sum + cost, 0) };
}

/** A spreadsheet would run a name that starts like a formula, unless an apostrophe comes first. */
function csvText(text) {
  return `"${text.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
}

export function exportBill(editor) {
  // What is still being typed in the inspector counts too.
  editor.request({ action: 'flush' });
  const { lines, total } = billOf(editor);
  const rows = lines.map(({ item, amount, cost }) => `${csvText(item)},${amount},${cost}`);
  const text = ['Item,Amount,Cost (EUR)', ...rows, `Total,,${total}`, ''].join('\r\n');
  const link = document.createElement('a');
  link.download = 'bill.csv';
  // The byte order mark tells spreadsheets that "m²" is UTF-8.
  link.href = `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${text}`)}`;
  link.click();
}
