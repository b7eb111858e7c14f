import { html } from 'lit';
import type { PasteDestination } from '../../core/commands/clipboard.js';
import { outermost } from '../../core/commands/lookup.js';
import { idOf, scopeOf, targetIn, type Scope, type Target } from '../../core/model/target.js';
import { announce } from '../../tools/announce.js';
import { askFirst } from '../shared/ask-first.js';
import { openDialog } from '../shared/dialog.js';
import { watchDistortion } from '../shared/distortion.js';
import { middleOfView } from '../shared/in-view.js';
import { goTo } from '../shared/selection-actions.js';
import { setFolder } from '../shared/template-folders.js';
import {
  childItem,
  FOLDERS,
  itemOf,
  keyOf,
  parentIdUnder,
  sceneItem,
  SCENES,
  targetOf,
  treeUnder,
  type Item,
} from './forest.js';
import type { TreeState } from './tree-state.js';

type Direction = 'Up' | 'Down' | 'Right' | 'Left';

/** Where new and pasted things go when no row says. */
export function topOf({ top, editor, selectedScene }: TreeState): PasteDestination {
  if (top === null) return { templates: true };
  return { scene: editor.project.scenes.get(selectedScene)?.id ?? editor.view.state.sceneId ?? '' };
}

function showNewScene(state: TreeState, id: string): void {
  state.editor.showScene(id);
  state.selectedScene = id;
  state.rename(sceneItem(id));
}

export function addScene(state: TreeState): void {
  showNewScene(state, state.editor.createScene(state.panel.t('explorer.scene')));
}

/** Adds an actor or a template, whichever the tab lists, and lets the user name it. */
export function addNode(state: TreeState, parent?: Item): void {
  const { editor, panel } = state;
  const top = (parent && targetOf(parent)) ?? topOf(state);
  const scope = 'scene' in top ? top.scene : null;
  const parentId = parent?.id;
  let id: string;
  if (scope === null) {
    id = editor.transact('create', () => {
      const created = editor.createTemplate({ parentId, name: panel.t('explorer.template') });
      setFolder(editor, created, state.selectedFolder ?? '');
      return created;
    });
    editor.openTemplate(id);
  } else {
    editor.showScene(scope);
    // A child starts at its parent's origin, and the view goes there.
    const at = parent ? undefined : middleOfView(editor);
    id = editor.createActor({ ...at, sceneId: scope, parentId, name: panel.t('explorer.actor') });
    editor.select([targetIn(scope, id)]);
  }
  editor.request({ action: 'reveal', targets: editor.selection.targets });
  state.rename({ tree: scope, id });
}

export function duplicateScene(state: TreeState, id: string): void {
  showNewScene(state, state.editor.duplicateScene(id));
}

export async function deleteScene(state: TreeState, id: string): Promise<void> {
  const { editor, panel } = state;
  const { project } = editor;
  const count = project.tree(id).size;
  const isAgreed =
    !count ||
    project.scenes.size === 1 ||
    (await openDialog(panel, {
      title: panel.t('delete.title', { count: 1, name: state.nameOf(sceneItem(id)) }),
      body: html`<p>${panel.t('delete.actors', { count })}</p>
        <p class="muted">${panel.t('delete.undoable')}</p>`,
      buttons: [{ answer: 'delete', label: panel.t('action.delete'), kind: 'danger' }],
    }));
  if (!isAgreed) return;
  askFirst(
    panel,
    'delete scene',
    () => editor.deleteScene(id),
    () => announce(editor, 'action.didDelete', { count: 1 }),
  );
}

/** The item that is `offset` places after another under the same parent. */
export function sibling({ forest }: TreeState, item: Item, offset: number): Item | undefined {
  const parent = forest.parent(item);
  const found = forest.children(parent)[forest.indexOf(item) + offset];
  return found && childItem(forest.top, parent, found);
}

/** Moves `source` if it is a scene, and else the targets: in their tree, or to another scene. */
export function moveTo(
  state: TreeState,
  source: Item,
  targets: readonly Target[],
  parent: Item | undefined,
  before?: Item,
): void {
  const { editor, top } = state;
  const show = (item: Item): void => {
    state.reveal(item);
    announce(editor, 'explorer.didMove', {
      position: state.forest.indexOf(item) + 1,
      name: parent
        ? state.nameOf(parent)
        : state.panel.t(top === null ? 'explorer.templates' : 'explorer.scenes'),
    });
  };
  if (source.tree === SCENES) {
    editor.moveScene(source.id, before?.id);
    return show(source);
  }
  const scope = treeUnder(top, parent) as Scope;
  const tellDistortion = watchDistortion(editor, targets);
  const edit = (): readonly Target[] => {
    const isForeign = scope !== null && targets.some((target) => scopeOf(target) !== scope);
    const here = isForeign ? editor.paste(editor.cut(targets), { scene: scope }) : targets;
    const roots = scope === null ? outermost(editor.project, here) : [];
    editor.moveActor(
      here,
      parentIdUnder(parent),
      before?.tree === FOLDERS ? undefined : before?.id,
    );
    for (const [, { id }] of roots)
      setFolder(editor, id, parent?.tree === FOLDERS ? parent.id : '');
    return here;
  };
  askFirst(state.panel, 'move', edit, (moved) => {
    goTo(editor, moved);
    tellDistortion(moved);
    show(itemOf(moved[0]!));
  });
}

/** The keyboard's way to do what dragging does, one step at a time. */
export function step(state: TreeState, direction: Direction): void {
  const { editor, active, forest } = state;
  const { project, selection } = editor;
  const isScene = active?.tree === SCENES && state.isSelected(active);
  if (!isScene && !state.holdsSelection) return;
  const moving = isScene
    ? [active]
    : outermost(project, selection).map(([tree, { id }]): Item => ({ tree, id }));
  const first = moving[0]!;
  const parent = forest.parent(first);
  const last = moving.findLast((item) => keyOf(forest.parent(item)) === keyOf(parent))!;
  const above = sibling(state, first, -1);
  const move = (into: Item | undefined, before?: Item): void =>
    moveTo(state, first, selection.targets, into, before);

  if (direction === 'Down') move(parent, sibling(state, last, 2));
  else if (direction === 'Up' && above && above.tree !== FOLDERS) move(parent, above);
  else if (direction === 'Right' && above && !isScene && !state.isPalette) move(above);
  else if (direction === 'Left' && parent && parent.tree !== SCENES) {
    move(forest.parent(parent), sibling(state, parent, 1));
  }
}

export function nest(state: TreeState, templates: readonly Target[], parentId: string): void {
  const { editor } = state;
  const nested = editor.transact('nest', () =>
    templates.map((source) => ({
      template: editor.nestTemplate({ templateId: idOf(source), parentId }),
    })),
  );
  editor.select(nested);
  announce(editor, 'explorer.didAdd', { name: state.nameOf(itemOf(nested[0]!)) });
}
