import { Group } from 'konva/lib/Group.js';
import { Line } from 'konva/lib/shapes/Line.js';
import { Rect } from 'konva/lib/shapes/Rect.js';
import type { Point } from '../../core/resolve/matrix.js';
import { boxOf, grow, includes } from '../box.js';
import type { Handles } from '../overlays.js';
import type { Framing } from '../paint/surface.js';

/** In CSS pixels. Even sides put the edges on pixel centres too. */
const GRIP_SHAPES = {
  square: { side: 6, cornerRadius: 1 },
  round: { side: 8, cornerRadius: 4 },
  dot: { side: 4, cornerRadius: 2 },
};

const GUIDE_COLOR = '#ff4d6a';

/** A group's children, once it has gained or lost some so as to have `count`. */
function childrenOf<Child extends Line | Rect>(
  group: Group,
  count: number,
  create: () => Child,
): Child[] {
  for (const spare of group.getChildren().slice(count)) spare.destroy();
  while (group.getChildren().length < count) group.add(create());
  return group.getChildren() as Child[];
}

/** The handles as Konva nodes, which keep their size on screen. */
export class HandleNodes {
  readonly #lines = new Group();
  readonly #grips = new Group();
  readonly group = new Group().add(this.#lines, this.#grips);

  show(handles: Handles | undefined, view: Framing, accent: string): void {
    const { ratio, scale } = view;
    // On pixel centres, upright lines are sharp.
    const half = (Math.round(ratio) % 2) / 2;
    const toScreen = ({ x, y }: Point): Point => ({
      x: (Math.round(x * scale + view.x - half) + half) / ratio,
      y: (Math.round(y * scale + view.y - half) + half) / ratio,
    });
    const style = { stroke: accent, strokeWidth: 1, perfectDrawEnabled: false };

    const { outline, lines = [], guides = [], grips = [] } = handles ?? {};
    const paths = [...(outline ? [outline] : []), ...lines, ...guides];
    childrenOf(this.#lines, paths.length, () => new Line()).forEach((node, index) => {
      const points = paths[index]!.map(toScreen).flatMap(({ x, y }) => [x, y]);
      const stroke = index < paths.length - guides.length ? accent : GUIDE_COLOR;
      node.setAttrs({
        ...style,
        stroke,
        points,
        closed: paths[index] === outline,
        lineJoin: 'bevel',
      });
    });

    const screen = grow(
      boxOf(0, 0, view.width / ratio, view.height / ratio),
      GRIP_SHAPES.round.side,
    );
    const shown = grips
      .map((grip) => ({
        at: toScreen(grip),
        fill: grip.color ?? '#fff',
        ...GRIP_SHAPES[grip.shape ?? 'square'],
      }))
      .filter(({ at }) => includes(screen, at));
    childrenOf(this.#grips, shown.length, () => new Rect()).forEach((node, index) => {
      const { at, side, cornerRadius, fill } = shown[index]!;
      const corner = { x: at.x - side / 2, y: at.y - side / 2 };
      node.setAttrs({ ...style, ...corner, width: side, height: side, cornerRadius, fill });
    });
  }
}
