import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import {
  ChevronRight,
  Component,
  Diamond,
  EyeOff,
  Eye,
  Flag,
  Frame,
  GitBranch,
  Link,
  Lock,
  LockOpen,
  Square,
  TriangleAlert,
  type IconNode,
} from 'lucide';
import type { Project } from '../../core/model/project.js';
import { displayName, type NodeRecord } from '../../core/model/record.js';
import { derivedTemplates, isInheritedChild } from '../../core/resolve/lineage.js';
import { icon } from '../shared/icon.js';
import { thumbnail } from '../shared/thumbnail.js';
import { nodeOf, SCENES, targetOf } from './forest.js';
import type { Row } from './outline.js';
import type { TreeState } from './tree-state.js';

const ICONS = {
  scene: Frame,
  actor: Square,
  instance: Diamond,
  template: Component,
  variant: GitBranch,
  nested: Link,
  inherited: Diamond,
  missing: TriangleAlert,
};

type Kind = keyof typeof ICONS;

export interface RowContent {
  readonly kind: Kind;
  readonly name: string;
  /** All that the icons say, in words. */
  readonly description: string;
  /** Hidden, or cut and waiting for a paste. */
  readonly isFaded: boolean;
  readonly content: unknown;
}

function kindOf({ editor }: TreeState, row: Row): Kind {
  const { project } = editor;
  const node = nodeOf(editor, row);
  if (row.tree === SCENES) return 'scene';
  if (!node?.templateId) return row.tree === null ? 'template' : 'actor';
  if (!project.templates.has(node.templateId)) return 'missing';
  if (isInheritedChild(project, project.tree(row.tree), node as NodeRecord)) return 'inherited';
  return row.tree !== null ? 'instance' : node.parentId === null ? 'variant' : 'nested';
}

function countInstances(project: Project, templateId: string): number {
  let count = 0;
  for (const id of derivedTemplates(project, templateId)) {
    for (const scene of project.sceneIds) count += project.tree(scene).followers(id).size;
  }
  return count;
}

function selectText(input: Element | undefined): void {
  // The input is not in the page until the render is over.
  queueMicrotask(() => {
    (input as HTMLInputElement | undefined)?.focus({ preventScroll: true });
    (input as HTMLInputElement | undefined)?.select();
  });
}

/** Stores what was typed in place of a row's name, unless it is undefined or empty. */
export function finishRename(state: TreeState, typed: string | undefined): void {
  const { editor, panel, renaming } = state;
  const name = typed?.trim();
  state.renaming = undefined;
  panel.requestUpdate();
  if (!renaming || !name || name === state.nameOf(renaming)) return;
  if (!state.editable || !nodeOf(editor, renaming)) return;
  const target = targetOf(renaming);
  panel.attempt(() =>
    target ? editor.rename(target, name) : editor.renameScene(renaming.id, name),
  );
}

function nameField(state: TreeState, row: Row, name: string): unknown {
  const onKey = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    finishRename(state, event.key === 'Enter' ? input.value : undefined);
    input.closest<HTMLElement>('.list')!.focus();
  };
  const onBlur = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    // Removing or moving the input blurs it in the middle of a render.
    queueMicrotask(() => {
      if (state.isRenaming(row) && !input.matches(':focus')) finishRename(state, input.value);
    });
  };
  return html`<input
    class="grow rename"
    aria-label=${state.panel.t('action.rename')}
    spellcheck="false"
    value=${name}
    ${ref(selectText)}
    @keydown=${onKey}
    @blur=${onBlur}
  />`;
}

/** What is inside a row or a tile. The tree acts on a click by the `data-action` under it. */
export function rowContent(state: TreeState, row: Row, hasChildren: boolean): RowContent {
  const { editor, panel, isPalette } = state;
  const { project } = editor;
  const view = editor.view.state;
  const target = targetOf(row);
  const node = nodeOf(editor, row);
  const kind = kindOf(state, row);
  const name = state.nameOf(row);
  const base = project.templates.get(node?.templateId);
  const notes = [panel.t(`explorer.${kind}`, { name: base ? displayName(base) : '' })];
  const isTemplate = row.tree === null;

  const badge = (shape: IconNode, className: string, title = '', action = ''): unknown =>
    html`<span class="badge ${className}" title=${title || nothing} data-action=${action}
      >${icon(shape)}</span
    >`;
  const toggle = (mark: 'locked' | 'hidden', on: IconNode, off: IconNode): unknown => {
    const isOn = view[mark].has(target!);
    if (isOn) notes.push(panel.t(`action.${mark}On`));
    const title = panel.t(isOn ? `action.${mark}On` : `action.${mark}`);
    return badge(isOn ? on : off, isOn ? 'toggle' : 'toggle off', title, mark);
  };

  const trailing: unknown[] = [];
  if (isTemplate && kind !== 'template') trailing.push(badge(ICONS[kind], 'kind', notes[0]));
  const isOnStage = !isTemplate || project.templates.isWithin(row.id, view.templateId!);
  if (target && isOnStage && !isPalette) {
    trailing.push(toggle('locked', Lock, LockOpen), toggle('hidden', EyeOff, Eye));
  }
  if (isTemplate) {
    const count = countInstances(project, row.id);
    const title = panel.t('explorer.instances', { count });
    notes.push(title);
    trailing.push(html`<span class="count" title=${title}>${count || ''}</span>`);
  }
  if (!target && project.settings.startSceneId === row.id) {
    notes.push(panel.t('explorer.start'));
    trailing.push(badge(Flag, '', notes.at(-1)));
  }

  let isFaded = !!target && view.cut.has(target);
  for (let at: Row | undefined = row; at && at.tree !== SCENES; at = at.parent) {
    isFaded ||= view.hidden.idsIn(at.tree).has(at.id);
  }
  // A search result stands apart from its parent, so it names it.
  const parent = state.matches && node?.parentId && { tree: row.tree, id: node.parentId };
  const content = html`${badge(ChevronRight, hasChildren ? 'twisty' : 'twisty leaf', '', hasChildren ? 'fold' : '')}
  ${isTemplate ? thumbnail(editor, row.id, isPalette ? 48 : 20) : badge(ICONS[kind], 'kind', notes[0], 'activate')}
  ${
    state.isRenaming(row)
      ? nameField(state, row, name)
      : html`<span class="name grow truncate" title=${name}
            >${name}<span class="muted">${parent ? state.nameOf(parent) : ''}</span></span
          ><span class="trailing">${trailing}</span>`
  }`;
  return { kind, name, description: notes.join(', '), isFaded, content };
}
