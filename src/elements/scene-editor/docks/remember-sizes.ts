import type { Editor } from '../../../core/editor/editor.js';
import { ViewMemory } from '../../shared/memory/view-memory.js';
import { exposeSizes, setSize, sizeOf, SPLITS } from './splitter.js';

/** Keeps the sizes that the user gives to the docks in the project's memory. */
export function rememberSizes(layout: HTMLElement, editor: Editor): void {
  const memory = editor.service(ViewMemory);
  new MutationObserver(() => {
    exposeSizes(layout);
    for (const split of SPLITS) {
      const size = sizeOf(layout, split);
      if (size && size !== memory.get(`size ${split}`)) memory.set(`size ${split}`, size);
    }
  }).observe(layout, { attributeFilter: ['style'] });
  memory.subscribe(() => {
    for (const split of SPLITS) {
      const size = memory.get(`size ${split}`);
      if (typeof size === 'number') setSize(layout, split, size);
    }
  });
}
