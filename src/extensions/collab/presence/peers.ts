import type { Awareness } from 'y-protocols/awareness';
import type { Editor } from '../../../core/index.js';
import { readPerson, type Person } from './person.js';
import { fieldsOf, readState } from './read-state.js';
import { FIELD, type State } from './state.js';

/** Another editor in the room. */
export interface Peer extends Person, State {
  /** Its id in the awareness. */
  readonly id: number;
}

/** No `before` means that the peer has joined, and no `after` that it has left. */
export interface PeerChange {
  readonly id: number;
  readonly before: Peer | undefined;
  readonly after: Peer | undefined;
}

/** Whether the viewport shows the scene or template that the peer is in. A running game is neither. */
export function isOnStage({ view }: Editor, peer: Peer): boolean {
  const { sceneId, templateId, live } = view.state;
  if (live || templateId !== peer.templateId) return false;
  return templateId !== undefined || sceneId === peer.sceneId;
}

/** The other editors of an awareness, in the order that they came. */
export class Peers {
  readonly #awareness: Awareness;
  readonly #peers = new Map<number, Peer>();

  constructor(awareness: Awareness) {
    this.#awareness = awareness;
  }

  get all(): Peer[] {
    return [...this.#peers.values()];
  }

  get(id: number | undefined): Peer | undefined {
    return this.#peers.get(id!);
  }

  /** Reads those who are there, and each change after. Returns a function that ends that. */
  watch(changed: (change: PeerChange) => void): () => void {
    const awareness = this.#awareness;
    const read = (id: number): void => {
      const before = this.#peers.get(id);
      const { user, [FIELD]: state } = fieldsOf(awareness.getStates().get(id));
      const isPeer = !!state && id !== awareness.clientID;
      const after = isPeer ? { id, ...readPerson(id, user), ...readState(state) } : undefined;
      if (after) this.#peers.set(id, after);
      else this.#peers.delete(id);
      if (before || after) changed({ id, before, after });
    };
    const hear = ({ added, updated, removed }: Record<string, number[]>): void =>
      [added!, updated!, removed!].flat().forEach(read);
    awareness.on('change', hear);
    [...awareness.getStates().keys()].forEach(read);
    return () => awareness.off('change', hear);
  }
}
