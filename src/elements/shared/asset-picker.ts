import { AssetRenames } from '../../core/assets/asset-renames.js';
import { AssetUses } from '../../core/assets/asset-uses.js';
import type { EditorHost } from './editor-host.js';
import { pick, type Choice } from './picker.js';
import type { Anchor } from './popup.js';

const UPLOAD = Symbol();

export interface AssetPickerOptions {
  readonly label: string;
  /** Without dots. With none, any file fits. */
  readonly extensions?: readonly string[];
  readonly current?: string;
  /** A missing file to find another for. Neither it nor "None" is offered. */
  readonly replaced?: string;
  readonly preview?: (path: string) => unknown;
}

function chooseFile(extensions: readonly string[]): Promise<File | undefined> {
  const input = document.createElement('input');
  input.type = 'file';
  input.accept = extensions.map((extension) => `.${extension}`).join();
  input.click();
  return new Promise((resolve) => (input.onchange = () => resolve(input.files![0])));
}

/** Resolves to a path, which is empty for no file, or to undefined when it is dismissed. */
export async function pickAsset(
  host: EditorHost,
  anchor: Anchor,
  { label, extensions = [], current, replaced, preview }: AssetPickerOptions,
): Promise<string | undefined> {
  const { editor } = host;
  const { assets } = editor;
  const fits = (path: string): boolean =>
    !extensions.length || extensions.some((end) => path.toLowerCase().endsWith(`.${end}`));
  // A host's list that fails is reported, and the project's own paths are still offered.
  const listed = (await host.attempt(() => assets.list())) ?? [];
  const renames = editor.service(AssetRenames);
  const paths = [...new Set([...editor.service(AssetUses).paths, ...listed])]
    .filter((path) => fits(path) && path !== replaced && !renames.isSuperseded(path))
    .sort();
  const detail = paths.length ? '' : host.t('inspector.noAssets');
  const none = { value: '', label: host.t('inspector.none'), detail };
  // A limited author would have no way to hand on a file that stays in the page.
  const mayUpload = assets.canUpload || !Object.values(editor.view.state.allowed).some(Boolean);
  const choices: Choice<string | symbol>[] = [
    ...(mayUpload ? [{ value: UPLOAD, label: host.t('inspector.upload') }] : []),
    ...(replaced ? [] : [none]),
    ...paths.map((value) => {
      const cut = value.lastIndexOf('/') + 1;
      return {
        value,
        label: value.slice(cut),
        detail: value.slice(0, cut),
        preview: () => preview?.(value),
      };
    }),
  ];
  const chosen = await pick(host, anchor, {
    label,
    choices,
    current,
    typed: (value) => (fits(value) ? { value, label: value } : undefined),
  });
  if (typeof chosen !== 'symbol') return chosen;
  const file = await chooseFile(extensions);
  return file && assets.upload(file);
}
