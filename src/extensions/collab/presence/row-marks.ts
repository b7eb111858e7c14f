import type { RowMark } from '../../../classes.js';
import type { Target } from '../../../core/index.js';
import type { Peer } from './peers.js';

/** The string that says what the peer has to do with a row, if anything. */
function relation(peer: Peer, row: Target | { scene: string }): string | false | undefined {
  const { sceneId, templateId, selected } = peer;
  if ('template' in row) {
    if (selected?.templates.includes(row.template)) return 'presence.selected';
    return row.template === templateId && 'presence.here';
  }
  if (row.scene !== sceneId) return false;
  if ('actor' in row) return selected?.actors.includes(row.actor) && 'presence.selected';
  return templateId === undefined && 'presence.here';
}

export function peerMarks(peers: readonly Peer[], row: Target | { scene: string }): RowMark[] {
  return peers.flatMap((peer) => {
    const key = relation(peer, row);
    return key ? [{ label: { key, params: { name: peer.name } }, color: peer.color }] : [];
  });
}
