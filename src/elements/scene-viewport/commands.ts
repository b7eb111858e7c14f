import { Grid3x3, Magnet, SlidersHorizontal } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { scopeOf } from '../../core/model/target.js';
import type { SceneNode } from '../../core/resolve/scene-source.js';
import { CENTRE, zoomAbout } from '../../tools/camera.js';
import { boundsOf } from '../../tools/framing.js';
import { lastSelected, Picker, select, selectedIds } from '../../tools/picking.js';
import { instanceAt, pickTemplate } from '../../tools/template-tool.js';
import { mayPlace, Tools } from '../../tools/tools.js';
import { ZOOM_STEP } from '../../tools/zoom-tool.js';
import type { Action, ActionContext } from '../shared/actions/action.js';
import { openActionMenu } from '../shared/actions/controls.js';
import { arrangeActions } from './arrange-actions.js';
import type { CanvasView } from './canvas-view.js';
import { savePng } from './save-png.js';

/** What a viewport gives the actions that run in it. */
export interface ViewportContext extends ActionContext {
  readonly view: CanvasView;
}

export interface ViewportAction extends Action {
  when?(context: ViewportContext): boolean;
  enabled?(context: ViewportContext): boolean;
  run(context: ViewportContext): unknown;
}

export function closeTemplate({ editor, sceneSelection }: CanvasView): void {
  const { project, view } = editor;
  const kept = sceneSelection.targets.filter(
    (target) => scopeOf(target) === view.state.sceneId && project.get(target),
  );
  view.set({ templateId: undefined, selection: new TargetSet(kept) });
}

/** Selects an actor, and brings it into view. */
function visit(view: CanvasView, id: string | null | undefined): void {
  if (id == null) return;
  select(view.editor, [id]);
  view.reveal(boundsOf(view.renderer, [id]));
}

function visitSibling(view: CanvasView, by: 1 | -1): void {
  const { editor } = view;
  const current = lastSelected(editor);
  const siblings = editor.stage?.children(current?.parentId ?? null) ?? [];
  const at = siblings.findIndex(({ id }) => id === current?.id);
  visit(view, siblings.at((at < 0 ? Math.min(by, 0) : at + by) % siblings.length)?.id);
}

/** The roots that are neither locked nor hidden, or the children of an open template. */
function selectAll({ editor, view }: ViewportContext): void {
  const { templateId = null, hidden } = editor.view.state;
  const picker = new Picker(view.driver);
  const unseen = hidden.idsIn(editor.scope);
  const ids = editor.stage?.children(templateId).map(({ id }) => id) ?? [];
  select(
    editor,
    ids.filter((id) => picker.isFree(id) && !unseen.has(id)),
  );
}

/** The one thing that Escape backs out of now, if there is any. */
function wayBack({ editor, view }: ViewportContext): (() => unknown) | undefined {
  const { tool, templateId } = editor.view.state;
  if (view.driver.isPressed) return () => view.driver.cancel() && view.host.requestUpdate();
  if (editor.service(Tools).isBorrowed) return () => editor.service(Tools).giveBack();
  if (tool !== 'pointer' && editor.service(Tools).available.some(({ id }) => id === 'pointer')) {
    return () => editor.view.set({ tool: 'pointer' });
  }
  if (editor.selection.size) return () => select(editor, []);
  return templateId === undefined ? undefined : () => closeTemplate(view);
}

/** The instance under the pointer, or else the last selected. */
function instanceToCopy({ editor, view: { driver }, point }: ViewportContext): string | undefined {
  const selected = lastSelected(editor);
  const isInstance = !!editor.project.templates.get(selected?.templateId);
  return instanceAt(point ?? driver.pointer, driver) ?? (isInstance ? selected?.id : undefined);
}

/** The actor that Enter steps from, which is the pointer tool's to do. */
function stepsFrom({ editor, view: { driver } }: ViewportContext): SceneNode | undefined {
  return driver.tool.id === 'pointer' && !driver.isPressed ? lastSelected(editor) : undefined;
}

const selectActions: ViewportAction[] = [
  {
    id: 'place-more',
    label: 'viewport.pick',
    keys: ['i'],
    places: ['viewport-menu'],
    group: 'template',
    when: (context) => mayPlace(context.editor) && instanceToCopy(context) !== undefined,
    run: (context) => pickTemplate(context.editor, instanceToCopy(context)),
  },
  {
    id: 'select-all',
    label: 'viewport.selectAll',
    keys: ['$mod+a'],
    places: ['viewport-menu'],
    group: 'select',
    run: selectAll,
  },
  {
    id: 'select-next',
    label: 'help.next',
    keys: ['n'],
    group: 'select',
    run: ({ view }) => visitSibling(view, 1),
  },
  {
    id: 'select-previous',
    label: 'help.previous',
    keys: ['Shift+n'],
    group: 'select',
    run: ({ view }) => visitSibling(view, -1),
  },
  {
    id: 'select-child',
    label: 'help.child',
    keys: ['Enter'],
    group: 'select',
    when: (context) => !!stepsFrom(context),
    run: (context) =>
      visit(context.view, context.editor.stage!.children(stepsFrom(context)!.id)[0]?.id),
  },
  {
    id: 'select-parent',
    label: 'help.parent',
    keys: ['Shift+Enter'],
    group: 'select',
    when: (context) => !!stepsFrom(context),
    run: (context) => visit(context.view, stepsFrom(context)!.parentId),
  },
  {
    id: 'use-tool',
    label: 'help.place',
    keys: ['Enter', 'Shift+Enter'],
    group: 'tools',
    when: (context) => !context.view.driver.isPressed && !stepsFrom(context),
    run({ view: { driver, host } }) {
      driver.pointAt(driver.input ?? { screen: CENTRE });
      driver.click();
      host.requestUpdate();
    },
  },
  {
    id: 'cancel',
    label: 'help.cancel',
    keys: ['Escape'],
    group: 'select',
    when: (context) => !!wayBack(context),
    run: (context) => wayBack(context)?.(),
  },
];

/** A locked or hidden actor cannot be clicked, so the viewport needs its own way back. */
function releaseAction(id: string, mark: 'locked' | 'hidden'): ViewportAction {
  return {
    id,
    label: `viewport.${mark}`,
    places: ['viewport-menu', 'view-menu'],
    group: 'release',
    when: ({ editor }) => editor.view.state[mark].idsIn(editor.scope).size > 0,
    run({ editor: { view, scope } }) {
      view.set({ [mark]: view.state[mark].filter((target) => scopeOf(target) !== scope) });
    },
  };
}

function fitScene({ view }: ViewportContext): void {
  view.frame(view.renderer.geometry.sceneBounds());
}

const zoomItem = { places: ['zoom-menu'], group: 'zoom' };

const zoomActions: ViewportAction[] = [
  {
    ...zoomItem,
    id: 'zoom-in',
    label: 'viewport.zoomIn',
    keys: ['+', '='],
    run: ({ view }) => (view.camera = zoomAbout(view.camera, ZOOM_STEP)),
  },
  {
    ...zoomItem,
    id: 'zoom-out',
    label: 'viewport.zoomOut',
    keys: ['-'],
    run: ({ view }) => (view.camera = zoomAbout(view.camera, 1 / ZOOM_STEP)),
  },
  {
    ...zoomItem,
    id: 'zoom-actual',
    label: 'viewport.actualSize',
    keys: ['0'],
    run: ({ view }) => (view.camera = { ...view.camera, zoom: 1 }),
  },
  { ...zoomItem, id: 'zoom-scene', label: 'viewport.fit', keys: ['Shift+f'], run: fitScene },
  {
    ...zoomItem,
    id: 'zoom-selection',
    label: 'viewport.frame',
    keys: ['f'],
    run(context) {
      const box = boundsOf(context.view.renderer, selectedIds(context.editor));
      if (box) context.view.frame(box);
      else fitScene(context);
    },
  },
];

function overlayAction(name: keyof Editor['view']['state']['overlays']): ViewportAction {
  return {
    id: `show-${name}`,
    label: `viewport.${name}`,
    places: ['view-menu'],
    group: 'view',
    checked: ({ editor }) => editor.view.state.overlays[name],
    run({ editor: { view } }) {
      view.set({ overlays: { ...view.state.overlays, [name]: !view.state.overlays[name] } });
    },
  };
}

function exportAction(area: 'view' | 'scene'): ViewportAction {
  return {
    id: `export-${area}`,
    label: `viewport.export.${area}`,
    places: ['view-menu'],
    group: 'export',
    async run({ editor, view }) {
      const name = editor.project.scenes.get(editor.scope)?.name || area;
      await savePng(view.settle().renderer.toBlob({ area }), `${name}.png`);
    },
  };
}

const viewActions: ViewportAction[] = [
  { ...overlayAction('grid'), icon: Grid3x3, keys: ['g'], places: ['view-menu', 'viewport-bar'] },
  { ...overlayAction('colliders'), keys: ['c'] },
  overlayAction('cameras'),
  overlayAction('markers'),
  {
    id: 'snap-moves',
    label: 'viewport.snapMoves',
    icon: Magnet,
    places: ['viewport-bar'],
    group: 'view',
    when: ({ editor }) => !editor.readonly,
    checked: ({ editor }) => editor.view.state.snapMoves,
    run: ({ editor: { view } }) => view.set({ snapMoves: !view.state.snapMoves }),
  },
  {
    id: 'view-menu',
    label: 'viewport.options',
    icon: SlidersHorizontal,
    places: ['viewport-bar'],
    group: 'export',
    run: ({ panel, anchor }) =>
      openActionMenu(panel, 'view-menu', anchor, panel.t('viewport.options')),
  },
  exportAction('view'),
  exportAction('scene'),
];

export const viewportActions: readonly Action[] = [
  ...selectActions,
  releaseAction('unlock-all', 'locked'),
  releaseAction('show-all', 'hidden'),
  ...zoomActions,
  ...viewActions,
  ...arrangeActions,
].map((action) => ({ ...action, within: ['scene-viewport'] }));
