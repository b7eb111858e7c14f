import { jsonEqual, type Config, type JsonObject } from '../../../core/index.js';
import type { TiledObject, TiledObjectFields, TiledObjectLayer } from '../format/index.js';
import { attachPieces, outlineOf } from './colliders.js';
import { sortingSigns, sortOffsets } from './drawing-order.js';
import { textForm, tileForm, upright, withOwnSize, type Form } from './forms.js';
import {
  boxOf,
  ORIGIN,
  plus,
  projectionOf,
  rotated,
  transformOf,
  type Box,
  type Pose,
} from './geometry.js';
import type { Job, Steps } from './job.js';
import { colorOf, faded, tinted, viewFields, type Look } from './look.js';
import { definedOnly, joinComponents } from './made.js';
import { mirrorOverride } from './mirrors.js';
import type { Made, MadeRecords } from './stored.js';
import type { Templates } from './templates.js';

/** What an export needs to give the object its shape back. */
function shapeData({ shape, width, height }: TiledObjectFields): JsonObject {
  if (shape.kind === 'tile') return {};
  const { kind, ...details } = shape;
  return definedOnly({
    shape: kind,
    width: width || undefined,
    height: height || undefined,
    points: 'points' in shape ? shape.points.map(({ x, y }) => `${x},${y}`).join(' ') : undefined,
    text: kind === 'text' ? (details as JsonObject) : undefined,
  });
}

/** Turns objects into actors, and their templates and classes into templates. */
export class Objects {
  constructor(
    readonly job: Job,
    readonly templates: Templates,
    readonly actorIds: ReadonlyMap<TiledObject, string>,
  ) {}

  /** The actors of a layer, in the map's order. */
  *ofLayer(
    layer: TiledObjectLayer,
    parentId: string,
    look: Look,
    sortingLayer: string,
  ): Steps<MadeRecords> {
    const { editor, loaded } = this.job;
    const { slant } = projectionOf(loaded.map);
    const made: MadeRecords = new Map();
    const drawn: { id: string; component: string; box: Box; depth: number }[] = [];
    for (const object of layer.objects) {
      const id = this.actorIds.get(object)!;
      const kind = object.shape.kind;
      const label = object.name.trim() || `${kind[0]!.toUpperCase()}${kind.slice(1)} ${object.id}`;
      const form = withOwnSize(this.#formOf(object, label), object);
      const pose = this.#turned(form.pose, object.rotation, slant?.(object) ?? object);
      const { actor, children } = this.#actorOf(id, object, form, pose, label, sortingLayer);
      const component = form.tile ? 'Sprite' : 'BitmapText';
      const fields = form.size && {
        ...form.sprite,
        ...this.#viewOf(object, faded(look, object), label),
        sortingLayer,
      };
      const components = joinComponents(fields ? { [component]: fields } : {}, actor.components);
      made.set(id, { ...actor, parentId, components });
      for (const child of children) made.set(...child);
      if (form.size) drawn.push({ id, component, box: boxOf(pose, form.size), depth: object.y });
      yield 1;
    }

    if (layer.drawOrder === 'topdown') drawn.sort((a, b) => a.depth - b.depth);
    const boxes = drawn.map(({ box }) => box);
    const offsets = sortOffsets(boxes, { x: 1, y: 1 }, sortingSigns(editor.project));
    for (const { id, component } of drawn) {
      const sortOffsetY = offsets.next().value as number;
      const actor = made.get(id)!;
      const components = joinComponents({ [component]: { sortOffsetY } }, actor.components);
      if (sortOffsetY) made.set(id, { ...actor, components });
      yield 0;
    }
    return made;
  }

  #turned(pose: Pose, rotation: number, place = ORIGIN): Pose {
    return { ...pose, ...plus(place, rotated(pose, rotation)), rotation: pose.rotation + rotation };
  }

  #formOf(object: TiledObjectFields, name: string): Form {
    const { loaded, notes } = this.job;
    const { shape } = object;
    if (shape.kind === 'text') return textForm(object, shape);
    if (shape.kind === 'tile') {
      const tile = this.templates.tile(shape);
      if (tile) return tileForm(loaded.map, object, shape, tile);
      if (!shape.tileset.isMissing) notes.add('unknownTiles', { count: 1, name });
    }
    const { centre, pieces } = outlineOf(this.job, object, projectionOf(loaded.map).slant, name);
    return { pose: upright(centre), pieces };
  }

  #viewOf({ shape }: TiledObject, look: Look, name: string): Config {
    if (shape.kind !== 'text') return viewFields(look);
    this.job.notes.add('text', { name });
    const inked = tinted(look, shape.color);
    const { text, pixelSize: fontSize, horizontalAlign: align } = shape;
    return { text, fontSize, align, ...viewFields(inked), color: colorOf(inked) };
  }

  /** A tile object has its tile's class unless it names one. */
  #classOf({ className, shape }: TiledObjectFields): { className: string; isOwn: boolean } {
    const ofTile = (shape.kind === 'tile' && shape.tileset.tiles.get(shape.id)?.className) || '';
    return { className: className || ofTile, isOwn: !!className && className !== ofTile };
  }

  /** The template of its tile or of its class. */
  #baseOf(object: TiledObjectFields, { tile }: Form, sortingLayer: string): string | undefined {
    const ofTile = tile && this.templates.ofTile(tile, sortingLayer);
    return this.#classOf(object).isOwn ? this.templates.ofClass(object.className, ofTile) : ofTile;
  }

  #templateOf(object: TiledObjectFields, name: string, sortingLayer: string): Made {
    const form = this.#formOf(object, name);
    const { className } = this.#classOf(object);
    const { components, properties } = this.job.properties.describe(
      { ...object, className },
      name,
      form.pieces.length > 0,
    );
    const Transform = transformOf({ ...this.#turned(form.pose, object.rotation), ...ORIGIN });
    const tiled = definedOnly({ class: object.className || undefined, ...shapeData(object) });
    return {
      templateId: this.#baseOf(object, form, sortingLayer),
      // Each instance may have other points, so the sides of a polygon are the instances' own.
      components: joinComponents(
        { Transform },
        attachPieces('', form.pieces, components).components,
      ),
      data: definedOnly({ tiled, properties }),
    };
  }

  /** An instance that shows another tile than its template's, or has another class, cannot follow it. */
  #fileOf(object: TiledObject, form: Form, sortingLayer: string): string | undefined {
    const { template } = object;
    if (!template?.object || template.object.className !== object.className) return undefined;
    const { shape } = template.object;
    const tile = shape.kind === 'tile' ? this.templates.tile(shape) : undefined;
    if (tile?.tileset !== form.tile?.tileset || tile?.tile !== form.tile?.tile) return undefined;
    return this.templates.ofFile(template, (own, name) =>
      this.#templateOf(own, name, sortingLayer),
    );
  }

  #actorOf(
    id: string,
    object: TiledObject,
    form: Form,
    pose: Pose,
    label: string,
    sortingLayer: string,
  ): { actor: Made; children: MadeRecords } {
    const { templates, job } = this;
    const file = this.#fileOf(object, form, sortingLayer);
    const templateId = file ?? this.#baseOf(object, form, sortingLayer);
    const name = object.name.trim() || job.editor.project.templates.get(templateId)?.name || label;
    const { className } = this.#classOf(object);
    const own = job.properties.describe(
      { className, properties: (file ? object.own : object).properties },
      name,
      form.pieces.length > 0,
    );

    const { components: traced, children } = attachPieces(id, form.pieces, own.components);
    const { Collider: _, ...others } = own.components;
    const inherited = form.tile ? undefined : templates.fieldsOf(templateId, 'Collider');
    const differing = Object.entries(traced.Collider ?? {}).filter(
      ([key, value]) => !jsonEqual(inherited?.[key], value),
    );
    const isReplaced = inherited && children.size > 0;
    const Collider = isReplaced ? { disabled: true } : Object.fromEntries(differing);
    const components = joinComponents(
      { Transform: transformOf(pose) },
      Object.keys(Collider).length ? { Collider } : {},
      mirrorOverride(templates.fieldsOf(templateId, 'Collider'), pose),
      children.size ? others : own.components,
    );
    const tiled = definedOnly({
      id: object.id || undefined,
      name: object.name,
      class: object.className || undefined,
      visible: object.visible ? undefined : false,
      ...shapeData(object),
    });
    const data = definedOnly({ tiled, properties: own.properties });
    return { actor: { name, templateId, components, data }, children };
  }
}
