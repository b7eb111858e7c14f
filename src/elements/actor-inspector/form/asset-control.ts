import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ChevronDown } from 'lucide';
import { AssetCache } from '../../../render/assets/asset-cache.js';
import type { AssetField } from '../../../core/components/field.js';
import { pickAsset } from '../../shared/asset-picker.js';
import type { Form } from './form.js';
import { storeAsset } from './image-size.js';
import { button } from './row-parts.js';
import type { Slot } from './slot.js';
import { textControl } from './text-control.js';
import { isMixed, type Value } from './values.js';

function thumbnail({ editor, assetsVersion }: Form, path: Value): unknown {
  if (typeof path !== 'string' || !/^data:image|\.(png|jpe?g|gif|webp|svg)$/i.test(path)) return '';
  const cache = editor.service(AssetCache);
  return guard([path, assetsVersion, cache.shownImage(path)], () => {
    const image = new Image();
    const hide = (): void => void (image.hidden = true);
    Object.assign(image, { alt: '', loading: 'lazy', onerror: hide });
    cache
      .borrowImage(path)
      .then(({ crossOrigin, src }) => Object.assign(image, { crossOrigin, src }), hide);
    return image;
  });
}

async function chooseAsset(slot: Slot, anchor: Element): Promise<void> {
  const { form } = slot;
  const path = await pickAsset(form.host, anchor, {
    label: slot.label,
    extensions: (slot.field as AssetField).extensions,
    current: isMixed(slot) ? undefined : (slot.values[0] as string),
    preview: (value) => thumbnail(form, value),
  });
  if (path !== undefined) await storeAsset(slot, path);
}

export function assetControl(slot: Slot): TemplateResult {
  const { form, readonly } = slot;
  const choose = (button: Element): unknown => chooseAsset(slot, button.parentElement!);
  return html`<div class="box">
    ${isMixed(slot) ? '' : thumbnail(form, slot.values[0])}
    ${textControl(slot, { placeholder: form.t('inspector.none') })}
    ${readonly ? '' : button(slot, 'inspector.choose', choose, ChevronDown)}
  </div>`;
}
