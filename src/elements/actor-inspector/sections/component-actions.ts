import { componentNamesIn } from '../../../core/components/uses.js';
import { ownFields, sourceConfig } from '../../../core/model/linked-entries.js';
import { findEntry, type Config } from '../../../core/model/record.js';
import type { Target } from '../../../core/model/target.js';
import { ProjectError } from '../../../core/project-error.js';
import { numberOr } from '../../../core/resolve/matrix.js';
import type { ComponentState } from '../../../core/resolve/overrides.js';
import { openMenu } from '../../shared/menu.js';
import { pick, type Choice } from '../../shared/picker.js';
import { componentLabel } from '../form/labels.js';
import { idUnder } from '../form/slot.js';
import { mayEditComponent, type Inspection } from '../inspection.js';
import type { SharedComponent } from '../selection-summary.js';

const PASTE = Symbol();

/** Kept for the whole page, so that it pastes into any editor without asking for the clipboard. */
let copied: { name: string; config: Config } | undefined;

export function componentId(name: string): string {
  return idUnder('component', name);
}

function originOf(
  { editor }: Inspection,
  target: Target,
  name: string,
): ComponentState['origin'] | undefined {
  return editor.componentStates(target).find((state) => state.name === name)?.origin;
}

/** Runs a command on each target as one step, and announces it with the component's name. */
function forEach(
  { form, targets }: Inspection,
  name: string,
  done: 'added' | 'removed' | 'pasted' | 'changed',
  command: (target: Target) => unknown,
): void {
  const params = { label: componentLabel(form.host, name) };
  form.act(`${done} component`, { key: `inspector.${done}`, params }, () =>
    targets.forEach(command),
  );
}

function paste(inspection: Inspection): void {
  const { name, config } = copied!;
  forEach(inspection, name, 'pasted', (target) =>
    inspection.editor.setConfig(target, name, config),
  );
}

export function setLinked(inspection: Inspection, name: string, linked: boolean): void {
  inspection.visit.replaced = undefined;
  forEach(inspection, name, 'changed', (target) => {
    const origin = originOf(inspection, target, name);
    if (origin !== 'own') inspection.editor.setLinked(target, name, linked);
  });
}

function add(inspection: Inspection, name: string): void {
  const { editor, form, visit } = inspection;
  forEach(inspection, name, 'added', (target) => {
    const record = editor.project.get(target)!;
    const entry = findEntry(record.components, name);
    if (entry && ownFields(entry, sourceConfig(editor.project, record, name))?.length !== 0) return;
    // An actor can hold a linked entry that has no own field left.
    if (entry && 'actor' in target) editor.removeComponent(target, name);
    editor.addComponent(target, name);
  });
  visit.replaced = name;
  form.setOpen(componentId(name), true);
}

/** One frame of the image at one texel to a unit. */
async function useImageSize(inspection: Inspection, name: string, config: Config): Promise<void> {
  const { editor } = inspection;
  const image = new Image();
  image.src = await editor.assets.url(config.src as string);
  await image.decode().catch(() => {
    throw new ProjectError('asset.missing', { path: config.src as string });
  });
  forEach(inspection, name, 'changed', (target) => {
    editor.setField(target, name, 'width', image.width / Math.max(1, numberOr(config.slice, 1)));
    editor.setField(target, name, 'height', image.height);
  });
}

export async function chooseComponent(inspection: Inspection, anchor: Element): Promise<void> {
  const { editor, form, components } = inspection;
  const { host } = form;
  const names = new Set([...editor.components.names(), ...componentNamesIn(editor.project)]);
  const choices = [...names].sort().flatMap((name): Choice<string | symbol> | [] => {
    const shared = components.find((component) => component.name === name);
    if (!mayEditComponent(editor, name) || (shared && !shared.origins.has('inherited'))) return [];
    const detail = shared
      ? host.t('inspector.wholeComponent')
      : editor.components.get(name)?.description;
    return { value: name, label: componentLabel(host, name), detail };
  });
  if (copied && mayEditComponent(editor, copied.name)) {
    const label = host.t('inspector.paste', { label: componentLabel(host, copied.name) });
    choices.unshift({ value: PASTE, label });
  }
  const chosen = await pick(host, anchor, {
    label: host.t('inspector.addComponent'),
    choices,
    typed: (name) =>
      mayEditComponent(editor, name) && !names.has(name)
        ? { value: name, label: host.t('inspector.newComponent', { name }) }
        : undefined,
  });
  if (chosen === undefined) return;
  if (typeof chosen === 'string') add(inspection, chosen);
  else paste(inspection);
  form.focusIn(`${componentId(typeof chosen === 'string' ? chosen : copied!.name)}:fold`);
}

export function openComponentMenu(
  inspection: Inspection,
  { name, stored, origins }: SharedComponent,
  anchor: Element,
): void {
  const { editor, form, targets } = inspection;
  const { host } = form;
  const label = componentLabel(host, name);
  const canEdit = mayEditComponent(editor, name);
  const jsonId = `${componentId(name)}:json`;
  const isOwn = origins.has('own');
  const isOverride = origins.has('whole') || origins.has('linked');
  const copy = (): void => {
    copied = { name, config: stored };
    form.announce({ key: 'inspector.copied', params: { label } });
  };
  const toggleJson = (): void => {
    form.setOpen(jsonId, !form.isOpen(jsonId));
    form.setOpen(componentId(name), true);
  };
  const remove = (): void =>
    forEach(inspection, name, 'removed', (target) => {
      if (originOf(inspection, target, name) !== 'inherited') editor.removeComponent(target, name);
    });
  openMenu(host, anchor, label, [
    [
      targets.length === 1 && { label: host.t('inspector.copy', { label }), run: copy },
      canEdit && {
        label: host.t('inspector.paste', { label }),
        disabled: copied?.name !== name,
        run: () => paste(inspection),
      },
      targets.length === 1 && {
        label: host.t('inspector.json'),
        checked: form.isOpen(jsonId),
        run: toggleJson,
      },
      canEdit &&
        targets.length === 1 &&
        /^(Sprite|Mesh)$/.test(name) && {
          label: host.t('inspector.imageSize'),
          disabled: !stored.src,
          run: () => useImageSize(inspection, name, stored),
        },
    ],
    [
      canEdit &&
        origins.has('whole') && {
          label: host.t('inspector.link'),
          run: () => setLinked(inspection, name, true),
        },
      canEdit &&
        (origins.has('linked') || origins.has('inherited')) && {
          label: host.t('inspector.unlink'),
          run: () => setLinked(inspection, name, false),
        },
    ],
    [
      canEdit &&
        (isOwn ? editor.components.get(name)?.removable !== false : isOverride) && {
          label: isOwn ? host.t('inspector.remove', { label }) : host.t('inspector.removeOverride'),
          danger: true,
          run: remove,
        },
    ],
  ]);
}
