import { defaultValue } from '../../../core/components/field-values.js';
import type { Editor } from '../../../core/editor/editor.js';
import type { Config } from '../../../core/model/record.js';
import { scopeOf, type Target } from '../../../core/model/target.js';
import { builtComponent } from '../../../core/resolve/build.js';
import { numberOr } from '../../../core/resolve/matrix.js';
import { AssetCache } from '../../../render/assets/asset-cache.js';
import type { Slot } from './slot.js';

const SIDES = ['width', 'height'] as const;

function configOf({ project }: Editor, target: Target, name: string): Config | undefined {
  const record = project.get(target);
  return record && builtComponent(project, scopeOf(target), record, name);
}

/** One frame of the image at one texel to a unit. */
export function setImageSize(
  editor: Editor,
  target: Target,
  name: string,
  image: HTMLImageElement,
): void {
  const frames = Math.max(1, numberOr(configOf(editor, target, name)?.slice, 1));
  editor.setField(target, name, 'width', image.width / frames);
  editor.setField(target, name, 'height', image.height);
}

/** The selected sprites that have neither an image nor a size of the user's choosing yet. */
function newSprites({ form: { editor }, component, key, targets = [] }: Slot): Target[] {
  if (!['Sprite', 'Mesh'].includes(component) || key !== 'src') return [];
  const { fields } = editor.components.get(component)!;
  return targets.filter((target) => {
    const config = configOf(editor, target, component);
    const isUnset = (side: (typeof SIDES)[number]): boolean =>
      !!fields[side] && [undefined, defaultValue(fields[side])].includes(config![side]);
    return config && !config.src && SIDES.every(isUnset);
  });
}

/** Stores a file's path. A new sprite takes the image's size in the same step. */
export async function storeAsset(slot: Slot, path: string): Promise<void> {
  const { form, component } = slot;
  const { editor } = form;
  const { project } = editor;
  // An image that does not load is still chosen, and the problems list says why.
  const image =
    path &&
    newSprites(slot).length > 0 &&
    (await editor
      .service(AssetCache)
      .borrowImage(path)
      .catch(() => undefined));
  if (editor.project !== project) return;
  const patch: Slot['patch'] = (makePatch) => {
    const sprites = newSprites(slot);
    slot.patch(makePatch);
    if (image) for (const target of sprites) setImageSize(editor, target, component, image);
  };
  form.store({ ...slot, patch }, () => path);
}
