import type { Doc } from 'yjs';
import type { Editor } from '../../core/index.js';
import { Binding } from './binding.js';
import { showPresence, type PresenceOptions } from './presence/index.js';
import { collabStrings } from './strings.js';

export interface ConnectOptions extends Omit<PresenceOptions, 'awareness'> {
  /** From any provider. The editor joins once it holds a project, and never fills it. */
  readonly doc: Doc;
  /** The provider's. With it, people see each other. */
  readonly awareness?: PresenceOptions['awareness'] | null;
  /** Called when the user has opened another project, which ends the connection. */
  readonly onLeave?: () => void;
}

const DELIVERY_EVENTS = ['synced', 'unsyncedChanges'];

/** Has an editor edit the project in a shared document. Returns a function that ends that. */
export function connect(
  editor: Editor,
  { doc, awareness, user, provider, onLeave }: ConnectOptions,
): () => void {
  // The strings stay, since a notice can outlast the connection.
  editor.registry('strings').addBuiltIn(Object.entries(collabStrings));
  const hidePresence = awareness && showPresence(editor, { awareness, user, provider });
  const disconnect = (): void => {
    doc.off('destroy', disconnect);
    for (const event of DELIVERY_EVENTS) provider?.off(event, markKept);
    binding.end();
    hidePresence?.();
  };
  const binding = new Binding(editor, doc, {
    isDelivered: () => !provider || (provider.synced && !provider.hasUnsyncedChanges),
    left() {
      disconnect();
      editor.notify({ key: 'collab.left' });
      onLeave?.();
    },
  });
  const markKept = (): void => binding.markKept();
  for (const event of DELIVERY_EVENTS) provider?.on(event, markKept);
  doc.on('destroy', disconnect);
  binding.start();
  return disconnect;
}
