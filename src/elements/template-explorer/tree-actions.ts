import { html } from 'lit';
import type { PasteDestination } from '../../core/commands/clipboard.js';
import { outermost } from '../../core/commands/lookup.js';
import { idOf, scopeOf, targetIn, type Scope, type Target } from '../../core/model/target.js';
import { openDialog } from '../shared/dialog.js';
import { openMenu, type MenuGroups, type MenuItem } from '../shared/menu.js';
import type { Anchor } from '../shared/popup.js';
import { announce, goTo, menuItem, selectionMenu } from '../shared/selection-actions.js';
import { pickTemplate } from '../shared/template-picker.js';
import { itemOf, SCENES, targetOf, type Item } from './forest.js';
import type { Row } from './outline.js';
import type { TreeState } from './tree-state.js';

export const DIRECTIONS = ['Up', 'Down', 'Right', 'Left'] as const;
type Direction = (typeof DIRECTIONS)[number];

/** Where new and pasted things go when no row says. */
export function topOf({ top, editor, selectedScene }: TreeState): PasteDestination {
  if (top === null) return { templates: true };
  return { scene: editor.project.scenes.get(selectedScene)?.id ?? editor.view.state.sceneId ?? '' };
}

function showNewScene(state: TreeState, id: string): void {
  const scene: Item = { tree: SCENES, id };
  state.editor.showScene(id);
  state.selectedScene = id;
  state.rename(scene);
}

export function addScene(state: TreeState): void {
  showNewScene(state, state.editor.createScene(state.panel.t('explorer.scene')));
}

/** Adds an actor or a template, whichever the tab lists, and lets the user name it. */
export function addNode(state: TreeState, parent?: Item): void {
  const { editor, panel } = state;
  const top = (parent && targetOf(parent)) ?? topOf(state);
  const scope = 'scene' in top ? top.scene : null;
  const options = {
    parentId: parent?.id,
    name: panel.t(scope === null ? 'explorer.template' : 'explorer.actor'),
  };
  const id =
    scope === null
      ? editor.createTemplate(options)
      : editor.createActor({ ...options, sceneId: scope });
  goTo(editor, [targetIn(scope, id)]);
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
      title: panel.t('delete.title', { count: 1, name: state.nameOf({ tree: SCENES, id }) }),
      body: html`<p>${panel.t('delete.actors', { count })}</p>
        <p class="muted">${panel.t('delete.undoable')}</p>`,
      buttons: [{ answer: 'delete', label: panel.t('action.delete'), kind: 'danger' }],
    }));
  if (!isAgreed) return;
  editor.deleteScene(id);
  announce(editor, 'action.didDelete', { count: 1 });
}

function announceMove(state: TreeState, item: Item): void {
  const { forest } = state.outline;
  const parent = forest.parent(item);
  const top = state.panel.t(state.top === null ? 'explorer.templates' : 'explorer.scenes');
  state.reveal(item);
  announce(state.editor, 'explorer.didMove', {
    position: forest.indexOf(item) + 1,
    name: parent ? state.nameOf(parent) : top,
  });
}

export function moveScene(state: TreeState, id: string, beforeId?: string): void {
  state.editor.moveScene(id, beforeId);
  announceMove(state, { tree: SCENES, id });
}

/** Moves within a tree, or from one scene to another. */
export function moveTo(
  state: TreeState,
  targets: readonly Target[],
  scope: Scope,
  parentId: string | null,
  beforeId?: string,
): void {
  const { editor } = state;
  const moved = editor.transact('move', () => {
    const isForeign = scope !== null && targets.some((target) => scopeOf(target) !== scope);
    const here = isForeign ? editor.paste(editor.cut(targets), { scene: scope }) : targets;
    editor.moveActor(here, parentId, beforeId);
    return here;
  });
  goTo(editor, moved);
  announceMove(state, itemOf(moved[0]!));
}

/** The keyboard's way to do what dragging does, one step at a time. */
export function step(state: TreeState, direction: Direction): void {
  const { editor, active } = state;
  const { project, selection } = editor;
  if (active?.tree === SCENES && state.isSelected(active)) {
    const ids = project.sceneIds;
    const index = ids.indexOf(active.id);
    if (direction === 'Up' && index > 0) moveScene(state, active.id, ids[index - 1]);
    if (direction === 'Down') moveScene(state, active.id, ids[index + 2]);
  }
  if (!state.holdsSelection) return;
  const moving = outermost(project, selection);
  const [scope, first] = moving[0]!;
  const tree = project.tree(scope);
  const { parentId } = first;
  const [, last] = moving.findLast(([at, record]) => at === scope && record.parentId === parentId)!;
  const siblings = tree.children(parentId);
  const above = siblings[tree.indexOf(first) - 1];
  const parent = tree.get(parentId);
  const move = (into: string | null, beforeId?: string): void =>
    moveTo(state, selection.targets, scope, into, beforeId);

  if (direction === 'Down') move(parentId, siblings[tree.indexOf(last) + 2]?.id);
  else if (direction === 'Up' && above) move(parentId, above.id);
  else if (direction === 'Right' && above && !state.isPalette) move(above.id);
  else if (direction === 'Left' && parent) {
    move(parent.parentId, tree.children(parent.parentId)[tree.indexOf(parent) + 1]?.id);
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

function moveItems(state: TreeState, directions: readonly Direction[]): MenuItem[] {
  return directions.map((way) =>
    menuItem(state.panel, `explorer.move${way}`, () => step(state, way), `Alt+Arrow${way}`),
  );
}

function sceneMenu(state: TreeState, scene: Row, anchor: Anchor): MenuGroups {
  const { editor, panel } = state;
  const { id } = scene;
  if (!state.editable) return [];
  return [
    [
      menuItem(panel, 'explorer.newActor', () => addNode(state)),
      menuItem(panel, 'explorer.newScene', () => addScene(state)),
    ],
    [
      ...selectionMenu(panel, anchor, { scene: id }).flat(),
      menuItem(panel, 'action.duplicate', () => duplicateScene(state, id), '$mod+d'),
      menuItem(panel, 'action.rename', () => state.rename(scene), 'F2'),
    ],
    [
      {
        ...menuItem(panel, 'explorer.start', () => editor.setStartScene(id)),
        checked: editor.project.settings.startSceneId === id,
      },
      ...moveItems(state, ['Up', 'Down']),
    ],
    [{ ...menuItem(panel, 'action.delete', () => deleteScene(state, id), 'Delete'), danger: true }],
  ];
}

function nodeMenu(state: TreeState, row: Row | undefined, anchor: Anchor): MenuGroups {
  const { editor, panel, editable, isPalette } = state;
  const shared = selectionMenu(panel, anchor, topOf(state));
  if (!row) {
    const key = state.top === null ? 'explorer.newTemplate' : 'explorer.newActor';
    const own = [
      menuItem(panel, key, () => addNode(state)),
      state.top === SCENES && menuItem(panel, 'explorer.newScene', () => addScene(state)),
    ];
    return [editable ? own : [], ...shared];
  }
  const isOne = editor.selection.size === 1;
  const isTemplate = isOne && row.tree === null;
  const nestPicked = async (): Promise<void> => {
    const template = await pickTemplate(panel, anchor);
    if (template !== undefined) nest(state, [{ template }], row.id);
  };
  const openMoves = (): void =>
    openMenu(panel, anchor, panel.t('explorer.move'), [moveItems(state, DIRECTIONS)]);
  const own = [
    isTemplate &&
      state.mayPlace &&
      menuItem(panel, 'explorer.place', () =>
        editor.view.set({ tool: 'template', placing: row.id }),
      ),
    editable &&
      isOne &&
      !isPalette &&
      menuItem(panel, 'explorer.newChild', () => addNode(state, row)),
    editable && isTemplate && menuItem(panel, 'explorer.nest', nestPicked),
    editable && !isPalette && menuItem(panel, 'explorer.move', openMoves),
  ];
  return [own, ...shared];
}

/** The menu of a row, or of the space below the rows. */
export function openTreeMenu(state: TreeState, row: Row | undefined, anchor: Anchor): void {
  const { panel } = state;
  if (!row) state.editor.select([]);
  else if (!state.isSelected(row)) state.choose(row);
  const groups =
    row?.tree === SCENES ? sceneMenu(state, row, anchor) : nodeMenu(state, row, anchor);
  openMenu(panel, anchor, row ? state.nameOf(row) : panel.t('explorer.add'), groups);
}
