import { html, type TemplateResult } from 'lit';
import { ArrowRight, Crosshair, X } from 'lucide';
import type { Editor } from '../../../core/editor/editor.js';
import { displayName, type NodeRecord } from '../../../core/model/record.js';
import { scopeOf, targetIn, type Target } from '../../../core/model/target.js';
import { findReferencedRecord } from '../../../core/resolve/actor-reference.js';
import { announce } from '../../../tools/announce.js';
import { pickActor } from '../../../tools/pick-actor.js';
import { Tools } from '../../../tools/tools.js';
import { ConnectedHosts } from '../../shared/connected-hosts.js';
import { iconButton } from '../../shared/icon.js';
import { pick } from '../../shared/picker.js';
import { pickTemplate } from '../../shared/template-picker.js';
import { button, editButton } from './row-parts.js';
import type { Slot } from './slot.js';
import { isMixed } from './values.js';

/** Selects an actor or opens a template, and has the explorer show it. */
export function jumpTo(editor: Editor, target: Target): void {
  const targets = [target];
  if ('template' in target) {
    editor.openTemplate(target.template);
  } else {
    if (!editor.view.state.live) editor.showScene(target.scene);
    editor.select(targets);
    editor.request({ action: 'frame', targets });
  }
  editor.request({ action: 'reveal', targets });
}

/** What the reference leads to. Undefined when it is empty or dangles. */
export function referent({
  field,
  form,
  scope = null,
  holder,
  values: [id],
}: Slot): { name: string; target: Target } | undefined {
  if (typeof id !== 'string') return undefined;
  const { project, view } = form.editor;
  const where = field.kind === 'actor' ? scope : null;
  const record =
    field.kind === 'actor' && holder
      ? findReferencedRecord(project, scope, holder, id)
      : project.tree(where).get(id);
  const node = (where !== null && view.state.live?.node(id)) || record;
  return node && { name: node.name || node.id, target: targetIn(where, node.id) };
}

/** What all of the selection can refer to. In a template, only its own branch is there when built. */
function referableRecords({
  form,
  scope = null,
  holder,
  targets = [],
}: Slot): Iterable<NodeRecord> {
  const { project } = form.editor;
  const tree = project.tree(scope);
  if (targets.some((target) => scopeOf(target) !== scope)) return [];
  if (scope !== null || !holder) return tree.values();
  const root = tree.rootOf(holder);
  const isOneBranch = targets.every((target) => tree.rootOf(project.get(target)!) === root);
  return isOneBranch ? tree.branch(root) : [];
}

function chooseActor(slot: Slot, anchor: Element, current?: string): Promise<string | undefined> {
  const { form, scope = null } = slot;
  const tree = form.editor.project.tree(scope);
  const choices = Array.from(referableRecords(slot), (record) => ({
    value: record.id,
    label: displayName(record),
    detail: tree.get(record.parentId)?.name,
  }));
  return pick(form.host, anchor, { label: slot.label, choices, current });
}

/** Offered while a viewport shows what the selection can refer to. */
function pickButton(slot: Slot): unknown {
  const { form, label, targets = [] } = slot;
  const { editor } = form;
  const hosts = editor.service(ConnectedHosts);
  const isInView =
    editor.selection.idsIn(editor.scope!).size === targets.length &&
    !!editor.stage?.node(slot.holder?.id ?? '');
  if (slot.field.kind !== 'actor' || slot.readonly || !isInView) return '';
  if (!hosts.find(['scene-viewport'])) return '';
  const picking = `${slot.id}:picking`;
  const pickInView = async (): Promise<void> => {
    if (form.isOpen(picking)) return editor.service(Tools).giveBack();
    hosts.focusViewport();
    announce(editor, 'inspector.picking', { label });
    form.setOpen(picking, true);
    const id = await pickActor(editor);
    form.setOpen(picking, false);
    if (id !== undefined) form.store(slot, () => id);
  };
  return button(slot, 'inspector.pickInView', pickInView, Crosshair, {
    pressed: form.isOpen(picking),
  });
}

export function referenceControl(slot: Slot): TemplateResult {
  const { id, label, form, readonly } = slot;
  const mixed = isMixed(slot);
  const isSet = mixed || slot.values[0] !== '';
  const found = mixed ? undefined : referent(slot);
  const text =
    found?.name ?? form.t(mixed ? 'inspector.mixed' : `inspector.${isSet ? 'missing' : 'none'}`);
  const choose = async (event: Event): Promise<void> => {
    const anchor = event.currentTarget as Element;
    const current = mixed ? undefined : (slot.values[0] as string);
    const chosen = await (slot.field.kind === 'actor'
      ? chooseActor(slot, anchor, current)
      : pickTemplate(form.host, anchor, { current }));
    if (chosen !== undefined) form.store(slot, () => chosen);
  };
  return html`<div class="box">
    <button
      id=${id}
      class="reference ${found ? '' : 'muted'}"
      aria-label="${label}: ${text}"
      aria-describedby="${id}:notes"
      aria-haspopup="listbox"
      ?disabled=${readonly}
      @click=${choose}
    >
      <span class="truncate">${text}</span>
    </button>
    ${pickButton(slot)} ${isSet ? editButton(slot, 'inspector.clear', () => '', X) : ''}
    ${
      found &&
      iconButton(form.host, {
        icon: ArrowRight,
        label: form.t('inspector.jump', { name: found.name }),
        run: () => jumpTo(form.editor, found.target),
      })
    }
  </div>`;
}
