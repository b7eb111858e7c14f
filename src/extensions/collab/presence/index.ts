import type { Awareness } from 'y-protocols/awareness';
import type { Editor } from '../../../core/index.js';
import type { Provider } from './connection.js';
import { paintPeers } from './paint-peers.js';
import type { User } from './person.js';
import { Room } from './room.js';
import { peerMarks } from './row-marks.js';
import { presenceStrings } from './strings.js';
import { renderConnection, renderPeople } from './toolbar.js';

export type { Provider, User };

export interface PresenceOptions {
  /** Carries cursors, selections and unfinished drags. */
  readonly awareness: Awareness;
  readonly user?: User;
  /** With it, the toolbar shows the state of the connection. */
  readonly provider?: Provider;
}

/** Shows the others to this editor's user, and the user to them. Returns a function that ends that. */
export function showPresence(
  editor: Editor,
  { awareness, user, provider }: PresenceOptions,
): () => void {
  const room = new Room(editor, awareness, user);
  const { peers, following } = room;
  return editor.use({
    strings: presenceStrings,
    overlays: [
      {
        id: 'presence',
        paint: (surface, geometry) =>
          paintPeers(surface, geometry, { editor, peers: peers.all, followed: following.peer }),
      },
    ],
    rowMarkers: [{ id: 'presence', marksOf: (row) => peerMarks(peers.all, row) }],
    toolbarItems: [
      { id: 'people', render: (toolbar) => renderPeople(toolbar, peers.all, following) },
      {
        id: 'connection',
        render: (toolbar) => room.connection && renderConnection(toolbar, room.connection),
      },
    ],
    actions: [
      {
        id: 'stop-following',
        label: 'presence.stop',
        keys: ['Escape'],
        when: () => !!following.peer,
        run: () => following.stop(),
      },
    ],
    setup: () => room.enter(provider),
  });
}
