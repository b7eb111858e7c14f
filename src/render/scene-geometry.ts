import type { ProjectHost } from '../core/extensions/project-host.js';
import { compareSiblings } from '../core/model/sibling-order.js';
import { applyMatrix, IDENTITY, invert, type Point } from '../core/resolve/matrix.js';
import { boxAround, isFiniteBox, overlaps, transformBox, union, type Box } from './box.js';
import type { Overlays } from './overlays.js';
import { colliderBox, colliderDistance } from './paint/collider.js';
import { iconOf, iconReach, outlineOf, showsAsCollider } from './paint/marks.js';
import type { RenderHelper } from './render-helper.js';
import type { SceneHelper } from './scene-helper.js';
import { DrawOrder } from './scene/draw-order.js';
import { isBlank } from './scene/scene-index.js';
import { TemplatePicture } from './scene/template-picture.js';
import { Thumbnails } from './thumbnails.js';
import type { View } from './views/view.js';

/** How many CSS pixels a click may miss something thin by. */
const SLACK = 3;

/** A point and eight around it, in units of the slack. */
const SAMPLES = [0, -1, 1].flatMap((x) =>
  [0, -1, 1].map((y) => ({ x: x / (Math.hypot(x, y) || 1), y: y / (Math.hypot(x, y) || 1) })),
);

export interface PickOptions {
  /** By default a view's clear parts do not count. With `box`, all of it does. */
  readonly by?: 'pixels' | 'box';
  /** How many CSS pixels the point may miss something small or thin by. */
  readonly slack?: number;
}

/** What decides the size of icons, and which of them show. */
interface Viewer {
  readonly camera: { readonly zoom: number };
  readonly overlays: Overlays | null;
}

function worldBox(helper: RenderHelper | undefined): Box | undefined {
  const box = helper?.look.box && transformBox(helper.look.box, helper.matrix);
  return box && isFiniteBox(box) ? box : undefined;
}

function showsNear(view: View, { x, y }: Point, slack: number): boolean {
  return SAMPLES.some((by) => view.showsAt({ x: x + by.x * slack, y: y + by.y * slack }));
}

function originOf({ matrix }: RenderHelper): Box {
  return boxAround(matrix[4], matrix[5]);
}

/** Of all that it paints, its collider included. */
function areaOf({ minX, minY, maxX, maxY }: RenderHelper): number {
  return (maxX - minX) * (maxY - minY);
}

/** Whether it belongs to something that can be seen, as a guard's range of sight does. */
function isSensor(scene: SceneHelper, { node }: RenderHelper): boolean {
  const parent = scene.helpers.get(node.parentId!);
  return !!parent && (!isBlank(parent) || isSensor(scene, parent));
}

/**
 * Adds the colliders at a point to the views there. An outline is on top. The inside gives way to
 * anything smaller, so that a wide trigger buries nothing and a backdrop does not bury it. The
 * inside of a sensor is empty ground.
 */
function withColliders(
  scene: SceneHelper,
  views: readonly RenderHelper[],
  colliders: RenderHelper[],
  point: Point,
  slack: number,
): RenderHelper[] {
  const stack = [...views];
  const outlines: RenderHelper[] = [];
  for (const helper of colliders.sort((a, b) => areaOf(a) - areaOf(b))) {
    const gap = colliderDistance(helper.look.collider!, helper.matrix, point);
    if (Math.abs(gap) <= slack) {
      outlines.push(helper);
    } else if (gap < 0 && !isSensor(scene, helper)) {
      stack.splice(stack.findLastIndex((other) => areaOf(other) <= areaOf(helper)) + 1, 0, helper);
    }
  }
  return [...outlines, ...stack];
}

/** Two convex shapes touch unless an axis of one of them parts them. */
function touches(helper: RenderHelper, box: Box): boolean {
  const inverse = invert(helper.matrix);
  if (!inverse || isBlank(helper)) return false;
  return (
    overlaps(worldBox(helper) ?? box, box) && overlaps(transformBox(box, inverse), helper.look.box!)
  );
}

/** @internal */
export function sceneBounds(scene: SceneHelper): Box | undefined {
  scene.update();
  const all = boxAround(0, 0, -Infinity);
  const each = boxAround(0, 0);
  for (const { cell, look, matrix } of scene.helpers.values()) {
    if (cell) union(all, transformBox(look.box ?? boxAround(0, 0), matrix, each), all);
  }
  return all.minX <= all.maxX ? all : undefined;
}

/** Where actors are, in world units. Answers are current straight after an edit. */
export class SceneGeometry {
  readonly #host: ProjectHost;
  readonly #scene: SceneHelper;
  readonly #viewer: Viewer;
  #picture: TemplatePicture | undefined;
  #pictureKey = '';

  /** @internal */
  constructor(host: ProjectHost, scene: SceneHelper, viewer: Viewer) {
    this.#host = host;
    this.#scene = scene;
    this.#viewer = viewer;
  }

  /** The ids of the actors whose views, icons or bare colliders are under a point, top first. */
  actorsAt(point: Point, { by = 'pixels', slack = SLACK }: PickOptions = {}): string[] {
    const scene = this.#scene;
    const { camera, overlays } = this.#viewer;
    const { zoom } = camera;
    scene.update();
    const near = scene.index.search(boxAround(point.x, point.y, slack / zoom), zoom);
    const order = new DrawOrder(this.#host.project, scene.helpers);
    const hits = order.itemsOf(near, zoom).filter(({ helper, view }) => {
      const m = helper.matrix;
      const inverse = invert(m);
      if (!inverse || isBlank(helper)) return false;
      const stretch = Math.max(Math.hypot(m[0], m[1]), Math.hypot(m[2], m[3]));
      const local = applyMatrix(inverse, point);
      const localSlack = slack / zoom / stretch;
      return (
        view.contains(local, localSlack) && (by === 'box' || showsNear(view, local, localSlack))
      );
    });
    const icons = near.filter((helper) => {
      const icon = iconOf(helper, overlays);
      const reach = Math.max(iconReach(zoom, icon), slack) / zoom;
      return icon && overlaps(originOf(helper), boxAround(point.x, point.y, reach));
    });
    const distance = ({ matrix }: RenderHelper): number =>
      Math.hypot(matrix[4] - point.x, matrix[5] - point.y);
    icons.sort((a, b) => distance(a) - distance(b) || compareSiblings(b.node, a.node));
    const views = order
      .sort(hits)
      .reverse()
      .map(({ helper }) => helper);
    const colliders = near.filter((helper) => showsAsCollider(helper, overlays));
    const stack = withColliders(scene, views, colliders, point, slack / zoom);
    return [...new Set([...icons, ...stack])].map(({ id }) => id);
  }

  /** The ids of the actors whose views touch a box, or whose icon is in it, in no order. */
  actorsIn(box: Box): string[] {
    this.#scene.update();
    const isIn = (helper: RenderHelper): boolean =>
      touches(helper, box) ||
      (!!iconOf(helper, this.#viewer.overlays) && overlaps(originOf(helper), box));
    return this.#scene.index
      .search(box, Infinity)
      .filter(isIn)
      .map(({ id }) => id);
  }

  /** The ids of the actors, hidden ones too, that may reach into a box. It errs on the side of more. */
  actorsNear(box: Box): string[] {
    this.#scene.update();
    const { index } = this.#scene;
    return [...index.search(box, Infinity), ...index.searchHidden(box)].map(({ id }) => id);
  }

  /** As `actorsNear` without the hidden ones, but its cost is bounded: it stops soon after `limit`. */
  someActorsNear(box: Box, limit: number): string[] {
    this.#scene.update();
    return this.#scene.index.search(box, Infinity, limit).map(({ id }) => id);
  }

  /** Around the actor's enabled collider. */
  colliderBounds(id: string): Box | undefined {
    const helper = this.#scene.helper(id);
    const box = helper?.look.collider && colliderBox(helper.look.collider, helper.matrix);
    return box && isFiniteBox(box) ? box : undefined;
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
    return sceneBounds(this.#scene);
  }

  /** The bounds of an instance placed at the origin: its root's, or its branch's when it has none. */
  templateBounds(templateId: string, parentId?: string | null): Box | undefined {
    const { rootBox, box } = this.pictureOf(templateId, parentId);
    return rootBox ?? box;
  }

  /** @internal The last one is kept, since a placing tool asks for it on every move. */
  pictureOf(templateId: string, parentId?: string | null): TemplatePicture {
    const parent = this.#scene.helper(parentId!)?.matrix ?? IDENTITY;
    const key = [this.#host.service(Thumbnails).version, parent, templateId].join();
    if (key !== this.#pictureKey) {
      this.destroy();
      this.#pictureKey = key;
      this.#picture = new TemplatePicture(this.#host, templateId, parent);
    }
    return this.#picture!;
  }

  /** @internal */
  destroy(): void {
    this.#picture?.destroy();
    this.#pictureKey = '';
  }
}
