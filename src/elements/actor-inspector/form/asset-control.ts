import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ChevronDown } from 'lucide';
import { listedAssets } from '../../../core/assets/asset-library.js';
import type { AssetField } from '../../../core/components/field.js';
import { allRecords } from '../../../core/components/uses.js';
import type { Editor } from '../../../core/editor/editor.js';
import { configOf } from '../../../core/model/record.js';
import { pick, type Choice } from '../../shared/picker.js';
import type { Form } from './form.js';
import { button } from './row-parts.js';
import type { Slot } from './slot.js';
import { textControl } from './text-control.js';
import { isMixed, type Value } from './values.js';

const UPLOAD = Symbol();

function thumbnail({ editor, assetsVersion }: Form, path: Value): unknown {
  if (typeof path !== 'string' || !/^data:image|\.(png|jpe?g|gif|webp|svg)$/i.test(path)) return '';
  return guard([path, assetsVersion], () => {
    const image = new Image();
    image.crossOrigin = editor.assets.crossOrigin ?? null;
    const hide = (): void => void (image.hidden = true);
    Object.assign(image, { alt: '', loading: 'lazy', onerror: hide });
    editor.assets.url(path).then((url) => (image.src = url), hide);
    return image;
  });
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

async function pickAsset(slot: Slot, anchor: Element): Promise<void> {
  const { form } = slot;
  const { host, editor } = form;
  const { assets } = editor;
  const { extensions = [] } = slot.field as AssetField;
  const fits = (path: string): boolean =>
    !extensions.length || extensions.some((end) => path.toLowerCase().endsWith(`.${end}`));
  // A host's list that fails is reported, and the project's own paths are still offered.
  const listed = (await host.attempt(() => assets.list())) ?? [];
  const paths = [...new Set(pathsInProject(editor).concat(listed))].filter(fits).sort();
  const choices: Choice<string | symbol>[] = [
    ...(assets.canUpload ? [{ value: UPLOAD, label: form.t('inspector.upload') }] : []),
    {
      value: '',
      label: form.t('inspector.none'),
      detail: paths.length ? '' : form.t('inspector.noAssets'),
    },
    ...paths.map((value) => {
      const cut = value.lastIndexOf('/') + 1;
      const preview = (): unknown => thumbnail(form, value);
      return { value, label: value.slice(cut), detail: value.slice(0, cut), preview };
    }),
  ];
  let path = await pick(host, anchor, {
    label: slot.label,
    choices,
    current: isMixed(slot) ? undefined : (slot.values[0] as string),
    typed: (value) => (fits(value) ? { value, label: value } : undefined),
  });
  if (path === UPLOAD) {
    const file = await chooseFile(extensions);
    path = file && (await assets.upload(file));
  }
  if (typeof path === 'string') form.store(slot, () => path);
}

export function assetControl(slot: Slot): TemplateResult {
  const { form, readonly } = slot;
  const choose = (button: Element): unknown => pickAsset(slot, button.parentElement!);
  return html`<div class="box">
    ${isMixed(slot) ? '' : thumbnail(form, slot.values[0])}
    ${textControl(slot, { placeholder: form.t('inspector.none') })}
    ${readonly ? '' : button(slot, 'inspector.choose', choose, ChevronDown)}
  </div>`;
}
