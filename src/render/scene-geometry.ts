import type { Editor } from '../core/editor/editor.js';
import { applyMatrix, IDENTITY, invert, type Point } from '../core/resolve/matrix.js';
import { boxAround, isFiniteBox, overlaps, transformBox, union, type Box } from './box.js';
import type { Overlays } from './overlays.js';
import { iconOf, iconReach, outlineOf } from './paint/marks.js';
import type { RenderHelper } from './render-helper.js';
import type { SceneHelper } from './scene-helper.js';
import { DrawOrder } from './scene/draw-order.js';
import { ExtraHelper } from './scene/extra.js';
import { ICON_REACH, isBlank } from './scene/scene-index.js';
import { TemplatePicture } from './scene/template-picture.js';
import { Thumbnails } from './thumbnails.js';

/** How many CSS pixels a click may miss something thin by. */
const SLACK = 3;

/** What decides the size of icons, and which of them show. */
interface Viewer {
  readonly camera: { readonly zoom: number };
  readonly overlays: Overlays | null;
}

function worldBox(helper: RenderHelper | undefined): Box | undefined {
  const box = helper?.look.box && transformBox(helper.look.box, helper.matrix);
  return box && isFiniteBox(box) ? box : undefined;
}

/** Two convex shapes touch unless an axis of one of them parts them. */
function touches(helper: RenderHelper, box: Box): boolean {
  const inverse = invert(helper.matrix);
  if (!inverse || isBlank(helper)) return false;
  return (
    overlaps(worldBox(helper) ?? box, box) && overlaps(transformBox(box, inverse), helper.look.box!)
  );
}

/** Where actors are, in world units. Answers are current straight after an edit. */
export class SceneGeometry {
  readonly #editor: Editor;
  readonly #scene: SceneHelper;
  readonly #viewer: Viewer;
  #picture: TemplatePicture | undefined;
  #pictureKey = '';

  /** @internal */
  constructor(editor: Editor, scene: SceneHelper, viewer: Viewer) {
    this.#editor = editor;
    this.#scene = scene;
    this.#viewer = viewer;
  }

  /** The ids of the actors whose views or icons are under a point, top first. */
  actorsAt(point: Point): string[] {
    const scene = this.#scene;
    const { camera, overlays } = this.#viewer;
    const { zoom } = camera;
    const around = (pixels: number): Box => boxAround(point.x, point.y, pixels / zoom);
    scene.update();
    const order = new DrawOrder(this.#editor.project, scene.helpers);
    const hits = order
      .itemsOf(scene.index.helpers.search(around(SLACK)), zoom)
      .filter(({ helper, view }) => {
        const m = helper.matrix;
        const inverse = invert(m);
        if (!inverse || helper instanceof ExtraHelper || isBlank(helper)) return false;
        const stretch = Math.max(Math.hypot(m[0], m[1]), Math.hypot(m[2], m[3]));
        return view.contains(applyMatrix(inverse, point), SLACK / zoom / stretch);
      });
    const icons = scene.index.icons.search(around(ICON_REACH)).filter((entry) => {
      const icon = iconOf(entry.helper, overlays);
      return icon && overlaps(entry, around(iconReach(icon, zoom)));
    });
    const distance = ({ minX, minY }: Box): number => Math.hypot(minX - point.x, minY - point.y);
    icons.sort((a, b) => distance(a) - distance(b) || b.helper.node.order - a.helper.node.order);
    return [...new Set([...icons, ...order.sort(hits).reverse()].map(({ helper }) => helper.id))];
  }

  /** The ids of the actors that touch a box, or whose origin is in it, in no order. */
  actorsIn(box: Box, rule: 'touch' | 'origin' = 'touch'): string[] {
    const { index } = this.#scene;
    this.#scene.update();
    const ids: string[] = [];
    const hasOrigin = ({ matrix }: RenderHelper): boolean =>
      overlaps(boxAround(matrix[4], matrix[5]), box);
    const hasIcon = (helper: RenderHelper): boolean => !!iconOf(helper, this.#viewer.overlays);
    for (const helper of index.helpers.search(box)) {
      if (helper instanceof ExtraHelper || (hasIcon(helper) && hasOrigin(helper))) continue;
      if (rule === 'touch' ? touches(helper, box) : !isBlank(helper) && hasOrigin(helper)) {
        ids.push(helper.id);
      }
    }
    for (const { helper } of index.icons.search(box)) if (hasIcon(helper)) ids.push(helper.id);
    return ids;
  }

  /** Around the actor's own enabled views. Children and colliders do not count. */
  bounds(id: string): Box | undefined {
    return worldBox(this.#scene.helper(id));
  }

  /** Around the views of the actor and of all under it. */
  branchBounds(id: string): Box | undefined {
    let box = this.bounds(id);
    for (const child of this.#scene.source?.children(id) ?? []) {
      box = union(box, this.branchBounds(child.id));
    }
    return box;
  }

  /** Around the actor's own views, before its world matrix. */
  localBounds(id: string): Box | undefined {
    const box = this.#scene.helper(id)?.look.box;
    return box && { ...box };
  }

  /** The four corners of its views as they lie, or of its icon when it draws nothing. */
  outline(id: string): Point[] | undefined {
    const helper = this.#scene.helper(id);
    return helper && outlineOf(helper, this.#viewer.overlays, this.#viewer.camera.zoom);
  }

  /** Around every actor that shows, with the origins of those that draw nothing. */
  sceneBounds(): Box | undefined {
    this.#scene.update();
    const all = boxAround(0, 0, -Infinity);
    const each = boxAround(0, 0);
    for (const helper of this.#scene.helpers.values()) {
      const { cell, icon, look, matrix } = helper;
      const box = cell && look.box ? transformBox(look.box, matrix, each) : icon?.cell && icon;
      if (!box) continue;
      all.minX = Math.min(all.minX, box.minX);
      all.minY = Math.min(all.minY, box.minY);
      all.maxX = Math.max(all.maxX, box.maxX);
      all.maxY = Math.max(all.maxY, box.maxY);
    }
    return all.minX <= all.maxX ? all : undefined;
  }

  /** The bounds of an instance placed at the origin: its root's, or its branch's when it has none. */
  templateBounds(templateId: string, parentId?: string | null): Box | undefined {
    const { rootBox, box } = this.pictureOf(templateId, parentId);
    return rootBox ?? box;
  }

  /** @internal The last one is kept, since a placing tool asks for it on every move. */
  pictureOf(templateId: string, parentId?: string | null): TemplatePicture {
    const parent = this.#scene.helper(parentId!)?.matrix ?? IDENTITY;
    const key = [this.#editor.service(Thumbnails).version, parent, templateId].join();
    if (key !== this.#pictureKey) {
      this.destroy();
      this.#pictureKey = key;
      this.#picture = new TemplatePicture(this.#editor, templateId, parent);
    }
    return this.#picture!;
  }

  /** @internal */
  destroy(): void {
    this.#picture?.destroy();
    this.#pictureKey = '';
  }
}
