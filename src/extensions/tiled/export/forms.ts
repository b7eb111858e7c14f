import type { JsonObject } from '../../../core/index.js';
import { FLIP_X, FLIP_Y } from '../../tiles/model/index.js';
import { definedOnly } from '../import/made.js';
import { objectOf } from '../import/stored.js';
import { textPlace, type TextLayout } from '../import/text-place.js';
import { isPiece, VIEWS, type Actor, type View } from './actors.js';
import { pictureMatrix } from './cells.js';
import { tintOf } from './colors.js';
import type { Job } from './job.js';
import {
  boxAt,
  colliderOutline,
  frameOf,
  inFrame,
  joinLines,
  pointAt,
  shapeOutline,
  type Outline,
} from './outlines.js';
import type { Sprite, Wash } from './sprites.js';
import type { MapTile, TileLibrary } from './tile-library.js';
import { importedAs, numberOr, textOr } from './values.js';

/** What an actor looks like as an object. */
export interface Form {
  /** A tile's has its top left corner as its position too, though Tiled's is the bottom left. */
  readonly outline: Outline;
  readonly tile?: MapTile;
  readonly flip?: number;
  readonly text?: JsonObject;
}

/** The one shape that an actor's pieces trace. There is none once they have been pulled apart. */
export function outlineOfPieces({ children, matrix }: Actor): Outline | undefined {
  const outlines = children.filter(isPiece).flatMap(({ components, matrix }) => {
    const collider = components.get('Collider');
    return collider ? colliderOutline(collider, frameOf(matrix)) : [];
  });
  const joined = joinLines(outlines, frameOf(matrix));
  return joined.length === 1 ? joined[0] : undefined;
}

function tileForm(actor: Actor, sprite: Sprite, tile: MapTile): Form {
  const frame = frameOf(pictureMatrix(actor.matrix, sprite));
  // A mirror can be on either axis. Take the one that leaves the object more upright.
  const isFlippedX =
    frame.scaleY < 0 ? Math.abs(frame.rotation) > 90 : sprite.mirror.x < 0 && sprite.mirror.y < 0;
  const rotation = isFlippedX
    ? frame.rotation - 180 * Math.sign(frame.rotation || 1)
    : frame.rotation;
  const flip = (isFlippedX ? FLIP_X : 0) | (frame.scaleY < 0 !== isFlippedX ? FLIP_Y : 0);
  const [width, height] = [sprite.width * frame.scaleX, sprite.height * Math.abs(frame.scaleY)];
  // Tiled adds the tileset's offset, scaled with the object.
  const centre = {
    x: (-tile.offset.x * width) / tile.width,
    y: (-tile.offset.y * height) / tile.height,
  };
  return {
    outline: boxAt({ ...frame, rotation }, 'rectangle', { width, height }, centre),
    tile,
    flip,
  };
}

function textForm(actor: Actor, { config }: View): Form {
  const frame = frameOf(actor.matrix);
  const imported = importedAs(actor.record);
  const style = objectOf(imported.text) ?? {};
  const align = textOr(config.align, 'center');
  const layout = {
    text: textOr(config.text, 'Text'),
    pixelSize: Math.max(1, Math.round(numberOr(config.fontSize, 10) * Math.abs(frame.scaleY))),
    horizontalAlign: align,
    verticalAlign: textOr(style.verticalAlign, 'center'),
  } as TextLayout;
  // Tiled cuts off what does not fit the box, and the size of the letters is only a guess.
  const { size } = textPlace({ width: 0, height: 0 }, layout);
  const box = {
    width: numberOr(imported.width, size.width * 1.5),
    height: numberOr(imported.height, size.height * 1.5),
  };
  const { centre } = textPlace(box, layout);
  const flag = (name: string): true | undefined => style[name] === true || undefined;
  return {
    outline: {
      ...pointAt(frame),
      ...inFrame(frame, { x: -centre.x, y: -centre.y }),
      ...box,
      kind: 'rectangle',
    },
    text: definedOnly({
      text: layout.text,
      pixelsize: layout.pixelSize,
      color: tintOf(config.color ?? '#000000'),
      halign: align,
      valign: layout.verticalAlign,
      fontfamily: textOr(style.fontFamily) || undefined,
      ...Object.fromEntries(
        ['wrap', 'bold', 'italic', 'underline', 'strikeout'].map((name) => [name, flag(name)]),
      ),
    }),
  };
}

function colliderForm({ report }: Job, actor: Actor): Form {
  const frame = frameOf(actor.matrix);
  const collider = actor.components.get('Collider');
  const { shape } = importedAs(actor.record);
  const outline = outlineOfPieces(actor) ?? (collider && colliderOutline(collider, frame));
  if (collider?.type === 'capsule' && shape !== 'ellipse') report.add('capsule', actor.name);
  return {
    outline: outline ?? { ...pointAt(frame), ...(shape === 'rectangle' && { kind: shape }) },
  };
}

/** Notes what an actor draws that neither an object nor a tile can. */
export function reportViews({ report }: Job, { name, view, components }: Actor): void {
  if (!view) return;
  const { blending = 'normal', material } = view.config;
  if (blending === 'addition' || blending === 'multiply' || material) report.add('blending', name);
  const shown = VIEWS.filter((each) => components.has(each) && !components.get(each)!.disabled);
  if (shown.length > 1) report.add('views', name);
}

/** `wash` is what the object's layer adds. */
export function formOf(job: Job, library: TileLibrary, actor: Actor, wash: Wash): Form {
  const { view, name, matrix } = actor;
  if (!view) return colliderForm(job, actor);
  if (frameOf(matrix).isSheared) job.report.add('shear', name);
  if (view.sprite)
    return tileForm(actor, view.sprite, library.objectTile(actor, view.sprite, wash));
  if (view.component === 'BitmapText') {
    if (view.config.font) job.report.add('text', name);
    return textForm(actor, view);
  }
  job.report.add('shape', name);
  return { outline: shapeOutline(view.config, frameOf(matrix)) };
}
