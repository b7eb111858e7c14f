import { expect } from '@open-wc/testing';
import * as Y from 'yjs';
import { Editor, parseProject, serializeProject } from '../../../src/core/index.js';
import { formatMessage } from '../../../src/core/messages/format.js';
import { connect, readProject, writeProject } from '../../../src/extensions/collab/index.js';
import { saved } from '../../support/projects.js';

/** An editor on a document of its own, whose updates wait until a test delivers them. */
export class Peer {
  readonly doc = new Y.Doc();
  readonly editor = new Editor();
  readonly sent: Uint8Array[] = [];
  readonly notices: string[] = [];
  readonly disconnect: () => void;

  constructor(state: Uint8Array, clientID: number, extension = {}) {
    // The id decides between two writes of one cell, so a seeded test must fix it.
    this.doc.clientID = clientID;
    this.editor.use(extension);
    this.editor.subscribe((event) => {
      const strings = Object.fromEntries(this.editor.registry('strings').items);
      if (event.type === 'notice') this.notices.push(formatMessage(strings, event.message));
    });
    this.receive(state);
    this.doc.on('update', (update, origin) => origin !== 'network' && this.sent.push(update));
    this.disconnect = connect(this.editor, { doc: this.doc });
  }

  receive(update: Uint8Array) {
    Y.applyUpdate(this.doc, update, 'network');
  }

  get text() {
    return saved(this.editor);
  }

  /** The editor must show what a server would read from the same updates. */
  expectInStep(label?: string) {
    expectSameText(this.text, serializeProject(readProject(this.doc)), label);
  }
}

/** Compares from the first difference, since a whole project makes no readable failure. */
export function expectSameText(actual: string, expected: string, label?: string) {
  if (actual === expected) return;
  let at = 0;
  while (actual[at] === expected[at]) at++;
  const around = (text: string) => text.slice(Math.max(0, at - 600), at + 400).replace(/\s+/g, ' ');
  expect(around(actual), label).to.equal(around(expected));
  expect.fail('The texts differ in their spacing');
}

export function seeded(file: object | string) {
  const doc = new Y.Doc();
  doc.clientID = 1;
  writeProject(doc, parseProject(typeof file === 'string' ? file : JSON.stringify(file, null, 2)));
  return Y.encodeStateAsUpdate(doc);
}

export function room(file: object | string | Uint8Array, count = 2, extension = {}) {
  const state = file instanceof Uint8Array ? file : seeded(file);
  return Array.from({ length: count }, (_, i) => new Peer(state, i + 2, extension));
}

/** Delivers everything to everyone, and checks that all then have one text. */
export function meet(peers: Peer[]) {
  for (let round = 0; peers.some(({ sent }) => sent.length); round++) {
    expect(round, 'rounds until nobody has more to say').to.be.below(5);
    for (const [from, updates] of peers.map((peer) => [peer, peer.sent.splice(0)] as const)) {
      for (const to of peers) if (to !== from) updates.forEach((update) => to.receive(update));
    }
  }
  for (const peer of peers) expectSameText(peer.text, peers[0].text);
  peers[0].expectInStep();
}
