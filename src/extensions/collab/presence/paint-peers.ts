import type { Editor, Message, Point } from '../../../core/index.js';
import { Viewports } from '../../../elements/shared/viewports.js';
import type { Box, SceneGeometry, Surface } from '../../../render/index.js';
import { isOnStage, type Peer } from './peers.js';

/** In CSS pixels, from the tip. */
const ARROW = [
  [0, 0],
  [3.5, 16],
  [7, 9.5],
  [14, 8],
] as const;
const TAG_HEIGHT = 18;
const TAG_PADDING = 5;
const MAX_TAG_WIDTH = 200;

const cornersOf = ({ minX, minY, maxX, maxY }: Box): Point[] => [
  { x: minX, y: minY },
  { x: maxX, y: minY },
  { x: maxX, y: maxY },
  { x: minX, y: maxY },
];

/** Draws one peer, in CSS pixels of the view. */
class PeerPainter {
  readonly #context: CanvasRenderingContext2D;
  readonly #width: number;
  readonly #height: number;

  constructor(
    readonly surface: Surface,
    readonly peer: Peer,
    readonly format: (message: Message) => string,
  ) {
    this.#context = surface.context;
    this.#width = surface.width / surface.ratio;
    this.#height = surface.height / surface.ratio;
  }

  /** Outlines what the peer has selected or is dragging. */
  work(geometry: SceneGeometry): void {
    const { selected, draft, templateId, pointer, name, color } = this.peer;
    const context = this.#context;
    const ids = new Set(templateId === undefined ? selected?.actors : selected?.templates);
    for (const [id] of draft?.poses ?? []) ids.add(id);
    const outlines = [...ids].map((id) => geometry.outline(id)).filter((it) => !!it);
    if (selected?.box) outlines.unshift(cornersOf(selected.box));
    const added = draft?.boxes.map(cornersOf) ?? [];

    this.#trace(added.map((points) => points.map((point) => this.#onScreen(point))));
    context.fillStyle = `${color}40`;
    context.fill();
    const all = [...outlines, ...added].map((points) => points.map((it) => this.#onScreen(it)));
    this.#trace(all);
    // The pale edge keeps the line visible on a scene of the same colour.
    this.#stroke('#ffffffb0', 3.5);
    this.#stroke(color, 2);

    // The cursor says whose they are, when there is one.
    const [first] = all;
    if (!first || (pointer && !selected?.box)) return;
    const key = selected?.box ? 'presence.selectedMany' : 'presence.name';
    const x = Math.min(...first.map((it) => it.x)) - 1;
    const y = Math.min(...first.map((it) => it.y)) - TAG_HEIGHT - 2;
    this.#tag({ key, params: { name, count: selected?.count ?? 0 } }, () => ({ x, y }));
  }

  cursor(): void {
    const { pointer, name, color } = this.peer;
    if (!pointer) return;
    const { x, y } = this.#onScreen(pointer);
    if (x < 0 || y < 0 || x > this.#width || y > this.#height) return;
    this.#trace([ARROW.map(([across, down]) => ({ x: x + across, y: y + down }))]);
    this.#stroke('#fff', 2.5);
    this.#context.fillStyle = color;
    this.#context.fill();
    this.#tag({ key: 'presence.name', params: { name } }, (width) => ({
      x: Math.min(x + 11, this.#width - width),
      y: Math.min(y + 15, this.#height - TAG_HEIGHT),
    }));
  }

  /** Says that the view is the peer's. */
  frame(): void {
    const { name, color } = this.peer;
    this.#trace([cornersOf({ minX: 0, minY: 0, maxX: this.#width, maxY: this.#height })]);
    this.#stroke(color, 5);
    const message = { key: 'presence.following', params: { name } };
    this.#tag(message, (width) => ({ x: (this.#width - width) / 2, y: 0 }));
  }

  #onScreen(point: Point): Point {
    const { x, y } = this.surface.project(point);
    return { x: x / this.surface.ratio, y: y / this.surface.ratio };
  }

  #trace(shapes: readonly (readonly Point[])[]): void {
    const context = this.#context;
    context.beginPath();
    for (const points of shapes) {
      points.forEach(({ x, y }, index) => (index ? context.lineTo(x, y) : context.moveTo(x, y)));
      context.closePath();
    }
  }

  #stroke(strokeStyle: string, lineWidth: number): void {
    Object.assign(this.#context, { strokeStyle, lineWidth }).stroke();
  }

  /** `place` gets the tag's width, and returns its top left corner. */
  #tag(message: Message, place: (width: number) => Point): void {
    const context = this.#context;
    const text = this.format(message);
    const width = Math.min(context.measureText(text).width, MAX_TAG_WIDTH) + 2 * TAG_PADDING;
    const { x, y } = place(width);
    context.beginPath();
    context.roundRect(x, y, width, TAG_HEIGHT, 4);
    context.fillStyle = this.peer.color;
    context.fill();
    context.fillStyle = this.peer.ink;
    context.fillText(text, x + TAG_PADDING, y + TAG_HEIGHT / 2 + 0.5, MAX_TAG_WIDTH);
  }
}

export function paintPeers(
  surface: Surface,
  geometry: SceneGeometry,
  { editor, peers, followed }: { editor: Editor; peers: Peer[]; followed: Peer | undefined },
): void {
  const { context, ratio } = surface;
  const format = (message: Message): string =>
    editor.service(Viewports).active?.format(message) ?? '';
  const painterOf = (peer: Peer): PeerPainter => new PeerPainter(surface, peer, format);
  const painters = peers.filter((peer) => isOnStage(editor, peer)).map(painterOf);
  context.scale(ratio, ratio);
  context.font = '600 11px Inter, system-ui, sans-serif';
  context.textAlign = 'left';
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  for (const painter of painters) painter.work(geometry);
  for (const painter of painters) painter.cursor();
  if (followed) painterOf(followed).frame();
}
