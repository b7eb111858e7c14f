import { listedAssets } from '../../core/assets/asset-library.js';
import { allRecords } from '../../core/components/uses.js';
import type { Editor } from '../../core/editor/editor.js';
import { configOf } from '../../core/model/record.js';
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

/** The paths that the project lists or uses. It reads the whole project. */
function pathsInProject({ project, components }: Editor): string[] {
  const paths = new Set(listedAssets(project));
  for (const [, record] of allRecords(project)) {
    for (const entry of record.components) {
      if (entry.name === 'Transform') continue;
      components.mapReferences(entry.name, configOf(entry), (value, kind) => {
        const looksLikeFile = kind === 'unknown' && /\.(png|jpe?g|mp3|wav|ogg|fnt)$/i.test(value);
        if (kind === 'asset' || looksLikeFile) paths.add(value);
        return value;
      });
    }
  }
  return [...paths];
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
  const paths = [...new Set(pathsInProject(editor).concat(listed))]
    .filter((path) => fits(path) && path !== replaced)
    .sort();
  const detail = paths.length ? '' : host.t('inspector.noAssets');
  const none = { value: '', label: host.t('inspector.none'), detail };
  const choices: Choice<string | symbol>[] = [
    ...(assets.canUpload ? [{ value: UPLOAD, label: host.t('inspector.upload') }] : []),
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
