import { dropPlace, type DropPlace } from '../../elements/shared/drop-place.js';
import type { Panel } from '../../elements/shared/panel.js';
import { mayMakeSprite, placeAsset } from './sprites.js';

/** Lets the image whose drag has just started be dropped on the editor's viewport or explorer. */
export function dragOut(panel: Panel, start: DragEvent, path: string): void {
  const { editor, ownerDocument } = panel;
  const drag = new AbortController();
  const { signal } = drag;
  const accept = (event: DragEvent): DropPlace | undefined => {
    const place = dropPlace(editor, event);
    if (!place || !mayMakeSprite(editor, place.destination)) return undefined;
    event.preventDefault();
    return place;
  };
  const onDrop = (event: DragEvent): void => {
    const place = accept(event);
    drag.abort();
    if (place) void panel.attempt(() => placeAsset(editor, path, place.destination, place.point));
  };
  // Firefox starts no drag without data, and a browser's own for an image would be a file.
  start.dataTransfer!.setData('application/x-scene-asset', path);
  start.dataTransfer!.effectAllowed = 'copy';
  ownerDocument.addEventListener('dragenter', accept, { signal });
  ownerDocument.addEventListener('dragover', accept, { signal });
  ownerDocument.addEventListener('drop', onDrop, { signal });
  start.target!.addEventListener('dragend', () => drag.abort(), { signal });
}
