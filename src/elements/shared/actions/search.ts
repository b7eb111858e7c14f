import { pick } from '../picker.js';
import { describeShortcut } from '../shortcuts.js';
import type { ActionContext } from './action.js';
import { Actions } from './actions.js';
import { inGroups } from './groups.js';

/** Lets the user find any action that applies now by its name, and runs it. */
export async function searchActions({ editor, panel, anchor }: ActionContext): Promise<void> {
  const actions = editor.service(Actions);
  const offers = actions
    .offers(undefined, { panel })
    .filter(({ action, enabled }) => enabled && action.id !== 'search-actions');
  const id = await pick(panel, anchor, {
    label: panel.t('action.search'),
    choices: inGroups(offers)
      .flatMap(([, group]) => group)
      .map(({ action, label, keys: [keys] }) => ({
        value: action.id,
        label,
        detail: keys && describeShortcut(keys, editor),
      })),
  });
  if (id !== undefined) actions.run(id, { panel, anchor });
}
