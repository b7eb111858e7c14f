import type { Awareness } from 'y-protocols/awareness';
import type { Editor, EditorEvent } from '../../../core/index.js';
import { Viewports } from '../../../elements/shared/viewports.js';
import { Poses } from '../../../render/poses.js';
import { Announcer } from './announcer.js';
import { watchConnection, type ConnectionState, type Provider } from './connection.js';
import { Following } from './following.js';
import { Peers, type Peer, type PeerChange } from './peers.js';
import { freeColor, type User } from './person.js';

/** All of a peer that the toolbar and the explorer show. */
const listing = (peer: Peer | undefined): string | undefined =>
  peer &&
  JSON.stringify([
    peer.name,
    peer.color,
    peer.sceneId,
    peer.templateId,
    peer.selected?.actors,
    peer.selected?.templates,
  ]);

/** One editor among the others. It passes news between the peers, the panels and the announcer. */
export class Room {
  readonly peers: Peers;
  readonly following: Following;
  /** Undefined without a provider. */
  connection: ConnectionState | undefined;
  readonly #editor: Editor;
  readonly #id: number;
  readonly #announcer: Announcer;
  #color: string;

  constructor(editor: Editor, awareness: Awareness, user: User = {}) {
    this.#editor = editor;
    this.#id = awareness.clientID;
    this.#color = freeColor(this.#id);
    this.peers = new Peers(awareness);
    this.following = new Following(editor, this.peers, () => {
      this.#announcer.update();
      editor.service(Viewports).repaint();
      editor.view.touch();
    });
    this.#announcer = new Announcer(editor, awareness, () => ({
      user: { ...user, color: user.color ?? this.#ownColor() },
      following: this.following.peer?.id,
    }));
  }

  /** Returns a function that leaves again. */
  enter(provider: Provider | undefined): () => void {
    const editor = this.#editor;
    const stops = [
      provider && watchConnection(provider, (state) => this.#onConnection(state)),
      this.peers.watch((change) => this.#onPeer(change)),
      editor.subscribe((event) => this.#onEditorEvent(event)),
      editor.service(Viewports).subscribe(() => {
        this.following.update();
        this.#announcer.update();
      }),
    ];
    this.#announcer.update();
    return () => {
      for (const stop of stops) stop?.();
      this.#announcer.stop();
      for (const { id } of this.peers.all) this.#pose(id, undefined);
    };
  }

  /** Of two with one colour, the one with the higher id gives way. */
  #ownColor(): string {
    const { all } = this.peers;
    if (all.some(({ id, color }) => id < this.#id && color === this.#color)) {
      this.#color = freeColor(
        this.#id,
        all.map(({ color }) => color),
      );
    }
    return this.#color;
  }

  #onConnection(state: ConnectionState): void {
    if (this.connection) {
      const level = state === 'refused' ? 'error' : 'announcement';
      this.#editor.notify({ key: `presence.${state}.about` }, level);
    }
    this.connection = state;
    this.#announcer.paused = state !== 'live';
    this.#editor.view.touch();
  }

  #onEditorEvent(event: EditorEvent): void {
    this.#announcer.hear(event);
    this.following.hear(event);
    if (event.type !== 'change' || event.origin !== 'preview') return;
    for (const peer of this.peers.all) if (peer.draft) this.#pose(peer.id, peer);
  }

  #onPeer({ id, before, after }: PeerChange): void {
    const editor = this.#editor;
    if (!before) this.#announcer.repeat();
    if ((!before || !after) && (this.connection ?? 'live') === 'live') {
      const params = { name: (before ?? after)!.name };
      editor.notify({ key: after ? 'presence.joined' : 'presence.left', params }, 'announcement');
    }
    this.#pose(id, after);
    this.following.update();
    editor.service(Viewports).repaint();
    if (listing(before) !== listing(after)) editor.view.touch();
  }

  /** Draws actors where a peer is dragging them, except those that the user is dragging too. */
  #pose(id: number, peer: Peer | undefined): void {
    const scope = peer?.templateId === undefined ? peer?.sceneId : null;
    const poses = peer?.draft?.poses.filter(([actor]) => !this.#announcer.gesture.touches(actor));
    const posing = poses && scope !== undefined ? { scope, pose: new Map(poses) } : undefined;
    this.#editor.service(Poses).show(`presence ${id}`, posing);
  }
}
