import type { Editor } from '../../core/editor/editor.js';
import type { Scope } from '../../core/model/target.js';
import { worldMatrixOf } from '../../core/resolve/build.js';
import { IDENTITY, type Point } from '../../core/resolve/matrix.js';
import { AssetCache } from '../../render/assets/asset-cache.js';
import { boxAround, corners, grow, overlaps, transformBox, type Box } from '../../render/box.js';
import type { Overlays } from '../../render/overlays.js';
import { strokePoints } from '../../render/paint/marks.js';
import type { Surface } from '../../render/paint/surface.js';
import type { SceneGeometry } from '../../render/scene-geometry.js';
import { TemplatePicture } from '../../render/scene/template-picture.js';
import { Review } from '../shared/review/review.js';
import { reviewMarks, type Ghost, type ReviewMark } from './review-marks.js';

/** In CSS pixels. */
const MARGIN = 3;
const GAP = 24;
const BLANK_SIZE = 8;

type Paint = (surface: Surface) => void;

const shifted = (box: Box, { x, y }: Point): Box => transformBox(box, [1, 0, 0, 1, x, y]);

function paintLabel(surface: Surface, at: Point, text: string, color: string): void {
  const { context, ratio } = surface;
  const { x, y } = surface.project(at);
  context.font = `600 ${11 * ratio}px system-ui, sans-serif`;
  context.textBaseline = 'middle';
  context.textAlign = 'left';
  context.fillStyle = color;
  context.fillRect(
    x - ratio,
    y - 16 * ratio,
    context.measureText(text).width + 8 * ratio,
    16 * ratio,
  );
  context.fillStyle = '#16181d';
  context.fillText(text, x + 3 * ratio, y - 8 * ratio);
}

function paintFrame(surface: Surface, box: Box, { color, label }: ReviewMark, dash = 0): void {
  const { context, ratio, scale } = surface;
  const frame = grow(box, (MARGIN * ratio) / scale);
  if (!overlaps(frame, surface.view)) return;
  // Dashes along a vast frame would take long to work out.
  const isSmall = (frame.maxX - frame.minX + frame.maxY - frame.minY) * scale < surface.width * 4;
  context.setLineDash(dash && isSmall ? [dash * ratio, dash * ratio] : []);
  strokePoints(surface, corners(frame, IDENTITY), color, 1.5);
  context.setLineDash([]);
  if (label) paintLabel(surface, { x: frame.minX, y: frame.minY }, label, color);
}

function paintLink(surface: Surface, from: Point, to: Point, color: string): void {
  const { context } = surface;
  surface.usePixels();
  context.beginPath();
  for (const { x, y } of [from, to].map((point) => surface.project(point))) context.lineTo(x, y);
  surface.strokeOnScreen(`${color}90`);
}

/** Marks changes and conflicts over the scene, with a ghost of what the other version has. */
export class ReviewOverlay {
  readonly #editor: Editor;
  readonly #geometry: SceneGeometry;
  readonly #stops: (() => void)[];
  readonly #pictures = new Map<Ghost, TemplatePicture>();
  #shown: { scope: Scope | undefined; paint: Paint | undefined } | undefined;

  /** `changed` hears when there is something else to paint. */
  constructor(editor: Editor, geometry: SceneGeometry, changed: () => void) {
    this.#editor = editor;
    this.#geometry = geometry;
    const refresh = (): void => {
      this.#forget();
      changed();
    };
    this.#stops = [
      editor.service(Review).subscribe(refresh),
      // A ghost may wear an image that the scene itself does not.
      editor.service(AssetCache).subscribe(() => this.#pictures.size && refresh()),
    ];
  }

  /** Paints the marks, and then what a tool shows. */
  beneath(above: Overlays['paint']): Overlays['paint'] {
    const marks = this.#paint;
    if (!marks || !above) return marks ?? above;
    return (surface, accent) => {
      marks(surface);
      above(surface, accent);
    };
  }

  get #paint(): Paint | undefined {
    const editor = this.#editor;
    const scope = editor.view.state.live ? undefined : editor.scope;
    if (!this.#shown || this.#shown.scope !== scope) {
      this.#forget();
      const marks = scope === undefined ? undefined : reviewMarks(editor, scope);
      const paint: Paint = (surface) =>
        marks!.forEach((mark, id) => this.#paintMark(surface, scope!, id, mark));
      this.#shown = { scope, paint: marks?.size ? paint : undefined };
    }
    return this.#shown.paint;
  }

  destroy(): void {
    for (const stop of this.#stops) stop();
    this.#forget();
  }

  #forget(): void {
    for (const picture of this.#pictures.values()) picture.destroy();
    this.#pictures.clear();
    this.#shown = undefined;
  }

  #pictureOf(ghost: Ghost, scope: Scope, id: string): TemplatePicture {
    let picture = this.#pictures.get(ghost);
    if (!picture) {
      const { project } = ghost;
      const parent = worldMatrixOf(project, scope, project.tree(scope).get(id)!.parentId);
      picture = new TemplatePicture(this.#editor, id, parent, { project, scope });
      this.#pictures.set(ghost, picture);
    }
    return picture;
  }

  #paintMark(surface: Surface, scope: Scope, id: string, mark: ReviewMark): void {
    const { stage, project } = this.#editor;
    const { ghost } = mark;
    const pixel = surface.ratio / surface.scale;
    const node = stage?.node(id);
    if (!node) {
      // An open template shows one branch, and a record of another is not missing for that.
      const parentId = ghost?.project.tree(scope).get(id)?.parentId;
      const isGone = !project.tree(scope).has(id) && (scope !== null || stage?.node(parentId!));
      if (ghost && isGone)
        this.#paintGhost(surface, this.#pictureOf(ghost, scope, id), ghost, ghost.origin);
      return;
    }
    const [, , , , x, y] = stage!.worldMatrix(node);
    const box = this.#geometry.branchBounds(id) ?? boxAround(x, y, BLANK_SIZE * pixel);
    const hasMoved = ghost && Math.hypot(ghost.origin.x - x, ghost.origin.y - y) > 1e-6;
    if (ghost && (hasMoved || ghost.stepsAside)) {
      const picture = this.#pictureOf(ghost, scope, id);
      const aside = { x: box.maxX + GAP * pixel - (picture.box?.minX ?? 0), y };
      if (hasMoved) paintLink(surface, ghost.origin, { x, y }, ghost.color);
      this.#paintGhost(surface, picture, ghost, hasMoved ? ghost.origin : aside);
    }
    paintFrame(surface, box, mark);
  }

  #paintGhost(surface: Surface, picture: TemplatePicture, ghost: Ghost, at: Point): void {
    const { x, y, scale, ratio } = surface;
    const box = shifted(picture.box ?? boxAround(0, 0, (BLANK_SIZE * ratio) / scale), at);
    if (!overlaps(box, surface.view)) return;
    surface.begin({ ...surface.project(at), scale, ratio });
    picture.paint(surface, ghost.stepsAside ? 0.75 : 0.35);
    surface.begin({ x, y, scale, ratio });
    paintFrame(surface, box, ghost, 4);
  }
}
