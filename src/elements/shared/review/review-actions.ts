import { fileOpen } from 'browser-fs-access';
import type { Action } from '../actions/action.js';
import { maySwapProject } from '../actions/editor-actions.js';
import { readText } from '../files/read-text.js';
import { Review } from './review.js';

const inFileMenu = {
  places: ['file-menu'],
  group: 'review',
  // A limited author has no File menu.
  when: maySwapProject,
} satisfies Partial<Action>;

export const reviewActions: readonly Action[] = [
  {
    ...inFileMenu,
    id: 'show-changes',
    label: 'review.show',
    checked: ({ editor }) => !!editor.service(Review).against,
    run({ editor }) {
      const review = editor.service(Review);
      if (review.against) review.hideChanges();
      else review.showChanges();
    },
  },
  {
    ...inFileMenu,
    id: 'compare-with-file',
    label: 'review.compare',
    async run({ editor }) {
      // The picker rejects when the user cancels it.
      const file = await fileOpen({ extensions: ['.json'] }).catch(() => undefined);
      if (file) editor.service(Review).showChanges(await readText(file));
    },
  },
];
