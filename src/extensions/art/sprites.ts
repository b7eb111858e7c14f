import type { Editor, Importer, PasteDestination, Point, Target } from '../../core/index.js';
import { middleOfView } from '../../elements/shared/in-view.js';
import { folderOf, nameOf, stemOf } from './kinds.js';
import { refusal } from './strings.js';
import { toPng } from './to-png.js';

/** Between images that are dropped together. */
const GAP = 8;

/** An image among the assets, which dacha can load. */
interface Picture {
  readonly path: string;
  readonly width: number;
  readonly height: number;
}

/** A host that limits its authors offers them art only by naming `assets` among the tabs. */
export function offersArt({ readonly, view }: Editor): boolean {
  const { tabs, tools, components } = view.state.allowed;
  return !readonly && (tabs ? tabs.includes('assets') : !tools && !components);
}

export function mayMakeSprite(editor: Editor, destination: PasteDestination): boolean {
  const { tabs, components } = editor.view.state.allowed;
  const mayDesign = !components && (tabs?.includes('templates') ?? true);
  const isAllowed = 'scene' in destination ? (components?.includes('Sprite') ?? true) : mayDesign;
  return editor.editable && offersArt(editor) && isAllowed;
}

/** The centre nearest to `at` that puts the picture's edges on whole pixels. */
const aligned = (at: number, size: number): number => Math.round(at - size / 2) + size / 2;

function makeSprite(
  editor: Editor,
  { path, width, height }: Picture,
  destination: PasteDestination,
  point: Point,
): Target {
  const name = stemOf(path);
  const node = { name, x: aligned(point.x, width), y: aligned(point.y, height) };
  let target: Target;
  if ('scene' in destination) {
    const { scene } = destination;
    target = { scene, actor: editor.createActor({ ...node, sceneId: scene }) };
  } else if ('template' in destination) {
    target = { template: editor.createTemplate({ ...node, parentId: destination.template }) };
  } else {
    target = { template: editor.createTemplate({ name }) };
  }
  editor.addComponent(target, 'Sprite');
  for (const [key, value] of Object.entries({ src: path, width, height })) {
    editor.setField(target, 'Sprite', key, value);
  }
  return target;
}

const pointOr = (editor: Editor, point: Point | undefined): Point =>
  point ?? middleOfView(editor) ?? { x: 0, y: 0 };

/** Makes a sprite of an image that is among the assets, by way of a PNG beside it if it is none. */
export async function placeAsset(
  editor: Editor,
  path: string,
  destination: PasteDestination,
  point?: Point,
): Promise<void> {
  const { assets, project } = editor;
  const { file, width, height } = await toPng(new File([await assets.read(path)], nameOf(path)));
  const png = path.endsWith('.png') ? path : await assets.upload(file, folderOf(path));
  if (editor.project !== project) return;
  const target = editor.transact('place', () =>
    makeSprite(editor, { path: png, width, height }, destination, pointOr(editor, point)),
  );
  editor.select([target]);
}

/** For the files of one drop, where the right edge of the latest sprite is. */
const rowEnds = new WeakMap<readonly File[], number>();

export const imageImporter: Importer = {
  id: 'images',
  accept: ['image/*'],
  async read(dropped, { editor, files, destination, point, signal }) {
    if (!mayMakeSprite(editor, destination)) throw refusal('art.notAllowed');
    const { file, width, height } = await toPng(dropped);
    signal.throwIfAborted();
    const path = await editor.assets.upload(file);
    return {
      edit() {
        const start = pointOr(editor, point);
        const rowEnd = rowEnds.get(files);
        const x = rowEnd === undefined ? start.x : rowEnd + GAP + width / 2;
        rowEnds.set(files, x + width / 2);
        return [makeSprite(editor, { path, width, height }, destination, { x, y: start.y })];
      },
    };
  },
};
