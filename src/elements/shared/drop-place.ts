import type { PasteDestination } from '../../core/commands/clipboard.js';
import type { Editor } from '../../core/editor/editor.js';
import type { Point } from '../../core/resolve/matrix.js';
import { stageTop } from './clipboard.js';
import { ConnectedHosts } from './connected-hosts.js';

/** Where something that is dropped belongs. Only a viewport gives a point of the world. */
export interface DropPlace {
  readonly destination: PasteDestination;
  readonly point?: Point;
}

function worldPoint(viewport: HTMLElementTagNameMap['scene-viewport'], event: MouseEvent): Point {
  const { x, y, zoom } = viewport.camera;
  const box = viewport.getBoundingClientRect();
  const scale = (zoom * box.width) / viewport.offsetWidth;
  return {
    x: x + (event.clientX - box.left - box.width / 2) / scale,
    y: y + (event.clientY - box.top - box.height / 2) / scale,
  };
}

/** On a viewport it is what that shows, and on an explorer the templates. Elsewhere it is undefined. */
export function dropPlace(editor: Editor, event: MouseEvent): DropPlace | undefined {
  const hosts: EventTarget[] = editor.service(ConnectedHosts).all;
  const panel = event.composedPath().find((node) => hosts.includes(node)) as Element | undefined;
  if (panel?.localName === 'template-explorer') return { destination: { templates: true } };
  if (panel?.localName !== 'scene-viewport') return undefined;
  const viewport = panel as HTMLElementTagNameMap['scene-viewport'];
  return { destination: stageTop(editor), point: worldPoint(viewport, event) };
}
