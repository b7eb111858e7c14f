/** What is read of a Yjs provider. Those of Hocuspocus and y-websocket fit. */
export interface Provider {
  /** Whether it has caught up with its server. */
  readonly synced: boolean;
  /** Whether the server has yet to acknowledge an edit, if it can tell. */
  readonly hasUnsyncedChanges?: boolean;
  // Each provider types its events in a way of its own.
  /* eslint-disable @typescript-eslint/no-explicit-any */
  on(event: any, listener: (...args: any[]) => void): unknown;
  off(event: any, listener: (...args: any[]) => void): unknown;
  /* eslint-enable */
}

export type ConnectionState = 'connecting' | 'live' | 'offline' | 'refused';

/** Milliseconds after which a first attempt that has had no answer counts as failed. */
const PATIENCE = 4000;

/** Tells the state now, and each change of it. Returns a function that ends that. */
export function watchConnection(
  provider: Provider,
  changed: (state: ConnectionState) => void,
): () => void {
  let state: ConnectionState = provider.synced ? 'live' : 'connecting';
  const become = (next: ConnectionState): void => {
    if (next !== state) changed((state = next));
  };
  const giveUp = setTimeout(() => state === 'connecting' && become('offline'), PATIENCE);
  const listeners = Object.entries({
    // An open socket is not enough, since the server may yet refuse the user.
    synced: () => provider.synced && become('live'),
    authenticationFailed: () => become('refused'),
    // Each new attempt says `connecting`, which would only make the word flicker.
    status({ status }: { status: string }) {
      if (status === 'connected') clearTimeout(giveUp);
      if (status === 'disconnected' && state !== 'refused') become('offline');
    },
  });
  for (const [event, listener] of listeners) provider.on(event, listener);
  changed(state);
  return () => {
    clearTimeout(giveUp);
    for (const [event, listener] of listeners) provider.off(event, listener);
  };
}
