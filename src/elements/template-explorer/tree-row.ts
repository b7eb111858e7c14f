import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import {
  ChevronRight,
  Component,
  Diamond,
  EyeOff,
  Eye,
  Flag,
  Folder,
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
import type { NodeRecord } from '../../core/model/record.js';
import { derivedTemplates } from '../../core/resolve/lineage.js';
import { isInheritedChild } from '../../core/resolve/stand-ins.js';
import type { SceneNode } from '../../core/resolve/scene-source.js';
import { icon } from '../shared/icon.js';
import { runShortcut } from '../shared/shortcuts.js';
import { thumbnail } from '../shared/thumbnail.js';
import { FOLDERS, nameOf, nodeOf, SCENES, targetOf, type Item } from './forest.js';
import { groupKindOf } from './group-kinds.js';
import type { Row } from './outline.js';
import { marksOf } from './row-marks.js';
import type { TreeState } from './tree-state.js';

const INDENT = 14;
const MAX_MARKS = 3;
const ICONS = {
  scene: Frame,
  folder: Folder,
  actor: Square,
  instance: Diamond,
  template: Component,
  variant: GitBranch,
  nested: Link,
  inherited: Diamond,
  missing: TriangleAlert,
};

type Kind = keyof typeof ICONS;

function kindOf(project: Project, row: Row, node: SceneNode | undefined): Kind {
  if (row.tree === SCENES) return 'scene';
  if (row.tree === FOLDERS) return 'folder';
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

function nameField(state: TreeState, row: Row, name: string): unknown {
  const onKey = (event: KeyboardEvent): void => {
    const finish = (typed?: string) => (): void => {
      state.finishRename(typed);
      state.panel.focus();
    };
    runShortcut(event, {
      Enter: finish((event.target as HTMLInputElement).value),
      Escape: finish(),
    });
  };
  const onBlur = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    // Removing or moving the input blurs it in the middle of a render.
    queueMicrotask(() => {
      if (state.isRenaming(row) && !input.matches(':focus')) state.finishRename(input.value);
    });
  };
  return html`<input
    ${ref(state.nameField)}
    class="grow rename"
    aria-label=${state.panel.t('action.rename')}
    spellcheck="false"
    value=${name}
    @keydown=${onKey}
    @blur=${onBlur}
  />`;
}

/** A row or a tile. The tree acts on a click by the `data-action` under it. */
export function renderRow(
  state: TreeState,
  row: Row,
  isActive: boolean,
  isPinned: boolean,
  dropZone: unknown,
): unknown {
  const { editor, panel, isPalette, columns, window } = state;
  const { project } = editor;
  const view = editor.view.state;
  const target = targetOf(row);
  const node = nodeOf(editor, row);
  const kind = kindOf(project, row, node);
  const name = state.nameOf(row);
  /** All that the icons say, in words. */
  const notes = [
    panel.t(`explorer.${kind}`, { name: nameOf(project.templates.get(node?.templateId)) }),
  ];
  const group = groupKindOf(editor, row);
  if (group) notes[0] = panel.format({ key: group.label });
  const isTemplate = row.tree === null;
  const hasChildren = state.hasChildren(row);
  const isSelected = state.isSelected(row);
  const isRenaming = state.isRenaming(row);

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
  if (row.tree === SCENES && project.settings.startSceneId === row.id) {
    notes.push(panel.t('explorer.start'));
    trailing.push(badge(Flag, '', notes.at(-1)));
  }
  marksOf(editor, row).forEach(({ label, color }, index) => {
    notes.push(panel.format(label));
    if (index >= MAX_MARKS) return;
    const tint = (dot?: Element): void => (dot as HTMLElement)?.style.setProperty('color', color);
    trailing.push(html`<span ${ref(tint)} class="mark" title=${notes.at(-1)}></span>`);
  });

  let isFaded = !!target && view.cut.has(target);
  for (
    let at: Item | undefined = row;
    at && typeof at.tree !== 'symbol';
    at = state.forest.parent(at)
  ) {
    isFaded ||= view.hidden.idsIn(at.tree).has(at.id);
  }
  // A search result stands apart from its parent, so it names it.
  const parent: Item | undefined =
    state.matches && node?.parentId ? { tree: row.tree, id: node.parentId } : undefined;
  const isShown = target
    ? isTemplate && row.id === view.templateId
    : row.tree === SCENES && row.id === view.sceneId;
  const top = isPinned ? 0 : window.place(Math.floor(row.index / columns) * state.rowHeight);
  const across = isPalette
    ? `left:${((row.index % columns) * 100) / columns}%;width:${100 / columns}%`
    : `--_indent:${Math.min((row.level - 1) * INDENT, window.width / 2)}px`;
  return html`<div
    id="row-${row.index}"
    class="node ${kind} ${isActive ? 'active' : ''} ${isPinned ? 'pinned' : ''} ${isFaded ? 'faded' : ''}"
    part="row${isSelected ? ' selected-row' : ''}"
    role=${isPalette ? 'option' : 'treeitem'}
    aria-label=${name}
    aria-description=${notes.join(', ')}
    aria-level=${isPalette ? nothing : row.level}
    aria-posinset=${row.position + 1}
    aria-setsize=${row.siblings}
    aria-expanded=${hasChildren ? state.outline.isOpen(row) : nothing}
    aria-selected=${isSelected}
    aria-current=${isShown || nothing}
    data-drop=${dropZone}
    draggable=${editor.editable && !isRenaming}
    .style=${`top:${top}px;${across}`}
  >
    ${badge(ChevronRight, hasChildren ? 'twisty' : 'twisty leaf', '', 'fold')}
    ${isTemplate ? thumbnail(editor, row.id, isPalette ? 48 : 20) : badge(group?.icon ?? ICONS[kind], 'kind', notes[0], 'activate')}
    ${
      isRenaming
        ? nameField(state, row, name)
        : html`<span class="name grow truncate" title=${name}
              >${name}<span>${parent ? state.nameOf(parent) : ''}</span></span
            ><span class="trailing">${trailing}</span>`
    }
  </div>`;
}
