import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { EditorHost } from '../editor-host.js';
import { iconButton, tooltip } from '../icon.js';
import { openMenu, type MenuItem } from '../menu.js';
import type { ActionContext, ActionPlace } from './action.js';
import { Actions, type Offer } from './actions.js';
import { inGroups } from './groups.js';

function menuItem({ action, label, keys, enabled, checked, run }: Offer): MenuItem {
  return { label, shortcut: keys[0], checked, disabled: !enabled, danger: action.danger, run };
}

/** The actions of a place that apply now, as the groups of a menu. */
export function menuGroups(
  panel: EditorHost,
  place: ActionPlace,
  given?: Partial<ActionContext>,
): MenuItem[][] {
  const offers = panel.editor.service(Actions).offers(place, { ...given, panel });
  return inGroups(offers).map(([, group]) => group.map(menuItem));
}

export function openActionMenu(
  panel: EditorHost,
  place: ActionPlace,
  anchor: ActionContext['anchor'],
  label: string,
): void {
  openMenu(panel, anchor, label, menuGroups(panel, place, { anchor }));
}

export function actionButton(
  panel: EditorHost,
  offer: Offer,
  face: 'icon' | 'label' = 'icon',
): unknown {
  const { action, label, keys, enabled, checked } = offer;
  const shortcut = keys[0];
  const run = (anchor: Element): void => offer.run({ anchor });
  if (action.icon && face === 'icon') {
    const { icon } = action;
    return iconButton(panel, { icon, label, shortcut, pressed: checked, disabled: !enabled, run });
  }
  return html`<button
    type="button"
    part="button"
    title=${shortcut ? tooltip(panel, label, shortcut) : nothing}
    aria-pressed=${checked ?? nothing}
    ?disabled=${!enabled}
    @click=${(event: Event) => run(event.currentTarget as Element)}
  >
    ${label}
  </button>`;
}

/** Each button keeps its element, and so the focus, while others come and go. */
export function renderOffers(offers: readonly Offer[], render: (offer: Offer) => unknown): unknown {
  return repeat(offers, ({ action }) => action.id, render);
}

/** A button for each action of a place that applies now. */
export function actionButtons(
  panel: EditorHost,
  place: ActionPlace,
  render = (offer: Offer): unknown => actionButton(panel, offer),
): unknown {
  const offers = panel.editor.service(Actions).offers(place, { panel });
  return renderOffers(
    inGroups(offers).flatMap(([, group]) => group),
    render,
  );
}
