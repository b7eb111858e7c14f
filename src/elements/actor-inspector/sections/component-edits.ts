import { componentNamesIn } from '../../../core/components/uses.js';
import { findEntry, type Config } from '../../../core/model/record.js';
import type { Target } from '../../../core/model/target.js';
import { AssetCache } from '../../../render/assets/asset-cache.js';
import type { ActionContext } from '../../shared/actions/action.js';
import { pick, type Choice } from '../../shared/picker.js';
import { announce } from '../../../tools/announce.js';
import { setImageSize } from '../form/image-size.js';
import { componentLabel } from '../form/labels.js';
import { idUnder } from '../form/slot.js';
import { mayEditComponent, stateOf, type Inspection } from '../inspection.js';
import type { SharedComponent } from '../selection-summary.js';

/** Kept for the whole page, so that it pastes into any editor without asking for the clipboard. */
let copied: { name: string; config: Config } | undefined;

export function componentId(name: string): string {
  return idUnder('component', name);
}

/** Runs a command on each target as one step, and announces it with the component's name. */
function forEach(
  { form, targets }: Inspection,
  name: string,
  done: 'added' | 'removed' | 'pasted' | 'changed',
  command: (target: Target) => unknown,
): void {
  const label = componentLabel(form, name);
  form.act(`${done} component`, () => targets.forEach(command), `inspector.${done}`, { label });
}

export function copiedName(): string | undefined {
  return copied?.name;
}

export function copyComponent(
  { editor, form }: Inspection,
  { name, stored }: SharedComponent,
): void {
  copied = { name, config: stored };
  announce(editor, 'inspector.copied', { label: componentLabel(form, name) });
}

export function pasteComponent(inspection: Inspection): void {
  const { name, config } = copied!;
  forEach(inspection, name, 'pasted', (target) =>
    inspection.editor.setConfig(target, name, config),
  );
}

export function setLinked(inspection: Inspection, name: string, linked: boolean): void {
  const { editor, form } = inspection;
  form.replaced = undefined;
  forEach(inspection, name, 'changed', (target) => {
    if (stateOf(editor, target, name)?.source) editor.setLinked(target, name, linked);
  });
}

export function removeComponent(inspection: Inspection, name: string): void {
  const { editor } = inspection;
  forEach(inspection, name, 'removed', (target) => {
    if (stateOf(editor, target, name)?.origin !== 'inherited') editor.removeComponent(target, name);
  });
}

function add(inspection: Inspection, name: string): void {
  const { editor, form } = inspection;
  forEach(inspection, name, 'added', (target) => {
    const entry = findEntry(editor.project.get(target)!.components, name);
    if (entry && stateOf(editor, target, name)!.origin !== 'inherited') return;
    // An actor can hold a linked entry that has no own field left.
    if (entry && 'actor' in target) editor.removeComponent(target, name);
    editor.addComponent(target, name);
  });
  form.replaced = name;
  form.setOpen(componentId(name), true);
}

export async function useImageSize(
  inspection: Inspection,
  name: string,
  config: Config,
): Promise<void> {
  const { editor } = inspection;
  const image = await editor.service(AssetCache).borrowImage(config.src as string);
  forEach(inspection, name, 'changed', (target) => setImageSize(editor, target, name, image));
}

export async function chooseComponent(
  inspection: Inspection,
  anchor: ActionContext['anchor'],
): Promise<void> {
  const { editor, form, components } = inspection;
  const names = new Set([...editor.components.names(), ...componentNamesIn(editor.project)]);
  const choices = [...names].sort().flatMap((name): Choice<string | null> | [] => {
    const shared = components.find((component) => component.name === name);
    if (!mayEditComponent(editor, name) || (shared && !shared.origins.has('inherited'))) return [];
    if (!editor.components.canAdd(name, editor.project)) return [];
    const detail = shared
      ? form.t('inspector.wholeComponent')
      : editor.components.get(name)?.description;
    return { value: name, label: componentLabel(form, name), detail };
  });
  if (copied && mayEditComponent(editor, copied.name)) {
    const label = form.t('inspector.paste', { label: componentLabel(form, copied.name) });
    choices.unshift({ value: null, label });
  }
  const chosen = await pick(form.host, anchor, {
    label: form.t('inspector.addComponent'),
    choices,
    typed: (name) =>
      mayEditComponent(editor, name) && !names.has(name)
        ? { value: name, label: form.t('inspector.newComponent', { name }) }
        : undefined,
  });
  if (chosen === undefined) return;
  if (chosen === null) pasteComponent(inspection);
  else add(inspection, chosen);
  form.focusIn(`${componentId(chosen ?? copied!.name)}:fold`);
}
