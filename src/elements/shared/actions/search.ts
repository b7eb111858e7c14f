import { pick } from '../picker.js';
import { describeShortcut } from '../shortcuts.js';
import type { ActionContext } from './action.js';
import { Actions, type Offer } from './actions.js';
import { inGroups } from './groups.js';

/** The search itself and the openers of menus are no use in a list that has all that they lead to. */
function isSearchable({ action: { id }, enabled }: Offer): boolean {
  return enabled && id !== 'search-actions' && !id.endsWith('-menu');
}

/** Lets the user find any action that applies now by its name, and runs it. */
export async function searchActions({ editor, panel, anchor }: ActionContext): Promise<void> {
  const actions = editor.service(Actions);
  const offers = actions.offers(undefined, { panel }).filter(isSearchable);
  const isOwn = ({ action }: Offer): boolean => action.within?.includes(panel.localName) ?? true;
  const ownLabels = new Set(offers.filter(isOwn).map(({ label }) => label));
  // Where two panels each have a "Select all", it is this one's that is meant.
  const distinct = offers.filter((offer) => isOwn(offer) || !ownLabels.has(offer.label));
  const id = await pick(panel, anchor, {
    label: panel.t('action.search'),
    choices: inGroups(distinct)
      .flatMap(([, group]) => group)
      .map(({ action, label, keys: [keys] }) => ({
        value: action.id,
        label,
        detail: keys && describeShortcut(keys, editor),
      })),
  });
  if (id !== undefined) actions.run(id, { panel, anchor });
}
