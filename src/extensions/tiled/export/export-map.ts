import { backgroundColor, Editor, ProjectError, type JsonObject } from '../../../core/index.js';
import { Pace, type PaceOptions } from '../format/pace.js';
import { safeName } from '../format/paths.js';
import { sortingSigns } from '../import/drawing-order.js';
import { definedOnly } from '../import/made.js';
import { actorsOf } from './actors.js';
import { classesOf } from './classes.js';
import { tiledColor } from './colors.js';
import { extentOf, gridOf } from './extent.js';
import type { Job } from './job.js';
import { refusal, Report, type ExportNote } from './messages.js';
import { Pictures, type PictureCodec } from './pictures.js';
import { Planner } from './plan.js';
import { Properties } from './properties.js';
import { TileLibrary } from './tile-library.js';
import { importedAs, textOr } from './values.js';
import { LayerWriter, numberObjects } from './write-layers.js';
import { TilesetWriter } from './write-tilesets.js';

export interface ExportMapOptions extends PaceOptions {
  readonly sceneId: string;
  /** What to name the images' folder after, which is usually the map's file without its ending. */
  readonly name: string;
  readonly codec: PictureCodec;
}

export interface ExportedMap {
  /** The map as Tiled's JSON, for a `.tmj` file. */
  readonly text: string;
  /** The one folder that the images are in, from the map's. */
  readonly folder: string;
  /** PNG files, by their paths from the map's folder. */
  readonly images: ReadonlyMap<string, Uint8Array>;
  /** All that Tiled cannot hold. */
  readonly notes: readonly ExportNote[];
}

/** Each list of numbers and each property is on one line. No text can match, since JSON escapes line breaks. */
function print(map: JsonObject): string {
  try {
    return `${JSON.stringify(map, null, 1)}\n`
      .replace(/\[\n[\d,\s]+\]/g, (list) => list.replace(/\s/g, ''))
      .replace(/\{\n *("name": .*)\n *("type": .*)\n *("value": .*)\n *\}/g, '{ $1 $2 $3 }');
  } catch (cause) {
    throw refusal('tiled.export.tooLong', {}, cause);
  }
}

/** Writes a scene as an orthogonal Tiled map with embedded tilesets. The project is not changed. */
export async function exportMap(
  editor: Editor,
  { sceneId, name, codec, ...options }: ExportMapOptions,
): Promise<ExportedMap> {
  const scene = editor.project.scenes.get(sceneId);
  if (!scene) throw new ProjectError('refused.noScene', { id: sceneId });
  const folder = `${safeName(name) || 'map'}-images`;
  const pictures = new Pictures(codec, folder);
  const report = new Report();
  const project = editor.project.clone();
  const { components } = editor;
  const classes = classesOf(project);
  const pace = new Pace(project.tree(sceneId).size * 3, options);
  const job: Job = {
    editor: new Editor(project),
    components,
    sceneId,
    report,
    pace,
    pictures,
    classes,
  };
  const actors = await actorsOf(job);
  const library = new TileLibrary(job);
  await library.load(actors);

  const imported = importedAs(scene);
  const orientation = textOr(imported.orientation);
  const isOwnMap = orientation === 'orthogonal';
  if (orientation && !isOwnMap) report.add('orientation', undefined, { orientation });
  const grid = gridOf(job, actors, imported);
  const planned = await new Planner(job, library, grid, isOwnMap).plan(actors);
  const extent = extentOf(job, planned, grid, isOwnMap ? imported : undefined);
  const origin = { x: extent.origin.x * grid.width, y: extent.origin.y * grid.height };
  const objectIds = numberObjects(planned);
  const properties = new Properties(job, objectIds, origin);
  const tilesets = new TilesetWriter(job, properties, library.tilesets);
  const writer = new LayerWriter(job, extent, properties, tilesets);
  const layers = await writer.write(planned);

  const signs = sortingSigns(project);
  const order = `${signs.x < 0 ? 'left' : 'right'}-${signs.y < 0 ? 'up' : 'down'}`;
  const isShifted = origin.x !== 0 || origin.y !== 0;
  const shift = {
    originX: { type: 'int', value: origin.x },
    originY: { type: 'int', value: origin.y },
  };
  const text = print(
    definedOnly({
      type: 'map',
      version: '1.10',
      class: textOr(imported.class) || undefined,
      orientation: 'orthogonal',
      renderorder: isOwnMap ? textOr(imported.renderOrder, order) : order,
      width: extent.width,
      height: extent.height,
      tilewidth: grid.width,
      tileheight: grid.height,
      infinite: extent.infinite,
      backgroundcolor: tiledColor(
        orientation ? imported.backgroundColor : backgroundColor(project),
      ),
      nextlayerid: writer.nextId,
      nextobjectid: [...objectIds.values()].reduce((most, id) => Math.max(most, id), 0) + 1,
      properties: properties.of(scene, [], isShifted ? shift : {}),
      tilesets: tilesets.write(),
      layers,
    }),
  );
  const images = await pictures.files(pace);
  options.onProgress?.(1);
  return { text, folder, images, notes: report.notes };
}
