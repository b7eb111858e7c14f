// Prints tables as docs/performance.md has them, so that they can be pasted there.
import { format } from 'prettier';

export function figure(value) {
  if (!Number.isFinite(value)) return '';
  return value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });
}

export const times = (ratio) => figure(ratio) && `${figure(ratio)}×`;

export const verdict = (aim, isMet) => `${aim}, ${isMet ? 'met' : 'missed'}`;

/** The first `labels` columns are text, and the rest are aligned as figures. */
export async function printTable(title, head, rows, labels = 1) {
  if (!rows.length) return;
  const lines = [head, head.map((_, column) => (column < labels ? '---' : '---:')), ...rows];
  const table = lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  console.log(await format(`## ${title}\n\n${table}`, { parser: 'markdown' }));
}
