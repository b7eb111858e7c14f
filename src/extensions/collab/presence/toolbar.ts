import { html, nothing } from 'lit/html.js';
import type { Panel } from '../../../classes.js';
import type { ConnectionState } from './connection.js';
import type { Following } from './following.js';
import type { Peer } from './peers.js';

const MAX_AVATARS = 3;

const DOT_COLORS: Record<ConnectionState, string> = {
  live: 'light-dark(#0b8457, #4cc38a)',
  connecting: 'var(--scene-muted, gray)',
  offline: 'var(--scene-warning, light-dark(#8a5300, #f2c063))',
  refused: 'var(--scene-danger, light-dark(#c0262d, #ff948e))',
};

// Styles are set as a property, which a strict content security policy allows.
const disc = (size: number, background: string): string =>
  `display: grid; place-items: center; flex: none; width: ${size}px; height: ${size}px; ` +
  `overflow: hidden; border-radius: 50%; background: ${background}; forced-color-adjust: none;`;

const nameOf = (toolbar: Panel, { name }: Peer): string => toolbar.t('presence.name', { name });

function avatar(toolbar: Panel, peer: Peer): unknown {
  const [first] = new Intl.Segmenter().segment(nameOf(toolbar, peer));
  const style = `${disc(20, peer.color)} color: ${peer.ink}; font-size: 11px; font-weight: 600`;
  return html`<span aria-hidden="true" .style=${style}>${first?.segment.toUpperCase()}</span>`;
}

function followButton(toolbar: Panel, peer: Peer, following: Following): unknown {
  const label = toolbar.t('presence.follow', { name: peer.name });
  return html`<button
    type="button"
    class="icon-button"
    part="button"
    title=${label}
    aria-label=${label}
    aria-pressed=${peer.id === following.peer?.id}
    @click=${() => following.toggle(peer)}
  >
    ${avatar(toolbar, peer)}
  </button>`;
}

function moreButton(toolbar: Panel, peers: Peer[], hidden: number, following: Following): unknown {
  const label = toolbar.t('presence.everyone', { count: peers.length });
  const choose = async ({ currentTarget }: Event): Promise<void> => {
    const choices = peers.map((peer) => ({
      value: peer,
      label: nameOf(toolbar, peer),
      preview: () => avatar(toolbar, peer),
    }));
    const peer = await toolbar.pick(currentTarget as Element, { label, choices });
    if (peer) following.toggle(peer);
  };
  return html`<button
    type="button"
    class="icon-button"
    part="button"
    title=${label}
    aria-label=${label}
    aria-haspopup="listbox"
    @click=${choose}
  >
    +${hidden}
  </button>`;
}

/** A button for each of the first few, and a list of all. */
export function renderPeople(toolbar: Panel, peers: Peer[], following: Following): unknown {
  if (!peers.length) return nothing;
  const shown = peers.slice(0, peers.length > MAX_AVATARS ? MAX_AVATARS - 1 : MAX_AVATARS);
  const followed = following.peer;
  if (followed && !shown.includes(followed)) shown[shown.length - 1] = followed;
  const hidden = peers.length - shown.length;
  return html`<div class="row" role="group" aria-label=${toolbar.t('presence.people')}>
    ${shown.map((peer) => followButton(toolbar, peer, following))}
    ${hidden ? moreButton(toolbar, peers, hidden, following) : nothing}
  </div>`;
}

/** A dot while all is well, and otherwise a word too. */
export function renderConnection(toolbar: Panel, state: ConnectionState): unknown {
  const about = toolbar.t(`presence.${state}.about`);
  return html`<span
    class="row muted"
    role="img"
    title=${about}
    aria-label=${about}
    .style=${'padding: 4px'}
  >
    <span .style=${disc(8, DOT_COLORS[state])}></span>
    ${state === 'live' ? nothing : toolbar.t(`presence.${state}`)}
  </span>`;
}
