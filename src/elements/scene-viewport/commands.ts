import type { Editor } from '../../core/editor/editor.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { scopeOf } from '../../core/model/target.js';
import { zoomAbout } from '../../tools/camera.js';
import { Picker, select, selectedIds } from '../../tools/picking.js';
import { ZOOM_STEP } from '../../tools/zoom-tool.js';
import type { MenuItem } from '../shared/menu.js';
import { menuItem } from '../shared/selection-actions.js';
import type { CanvasView } from './canvas-view.js';
import { boundsOf } from './framing.js';

type Overlay = keyof Editor['view']['state']['overlays'];

export function closeTemplate({ editor, sceneSelection }: CanvasView): void {
  const { project, view } = editor;
  const kept = sceneSelection.targets.filter(
    (target) => scopeOf(target) === view.state.sceneId && project.get(target),
  );
  view.set({ templateId: undefined, selection: new TargetSet(kept) });
}

export function toggleOverlay({ view }: Editor, name: Overlay): void {
  view.set({ overlays: { ...view.state.overlays, [name]: !view.state.overlays[name] } });
}

/** Menus, keys and the shortcut sheet are all made from these. */
export function cameraCommands(view: CanvasView): MenuItem[] {
  const { host, renderer, editor } = view;
  const zoom = (factor: number): unknown => (view.camera = zoomAbout(view.camera, factor));
  const fitScene = (): void => view.frame(renderer.geometry.sceneBounds());
  const frame = (): void => {
    const box = boundsOf(renderer, selectedIds(editor));
    return box ? view.frame(box) : fitScene();
  };
  return [
    menuItem(host, 'viewport.zoomIn', () => zoom(ZOOM_STEP), '+'),
    menuItem(host, 'viewport.zoomOut', () => zoom(1 / ZOOM_STEP), '-'),
    menuItem(host, 'viewport.actualSize', () => (view.camera = { ...view.camera, zoom: 1 }), '0'),
    menuItem(host, 'viewport.fit', fitScene, 'Shift+f'),
    menuItem(host, 'viewport.frame', frame, 'f'),
  ];
}

export function overlayCommands({ host, editor }: CanvasView): MenuItem[] {
  return (['grid', 'colliders', 'cameras', 'markers'] as const).map((name, index) => ({
    ...menuItem(host, `viewport.${name}`, () => toggleOverlay(editor, name), ['g', 'c'][index]),
    checked: editor.view.state.overlays[name],
  }));
}

/** The roots that are neither locked nor hidden, or the children of an open template. */
export function selectAllCommand({ host, editor, driver }: CanvasView): MenuItem {
  const run = (): void => {
    const { templateId = null, hidden } = editor.view.state;
    const picker = new Picker(driver);
    const unseen = hidden.idsIn(editor.scope!);
    const ids = editor.stage?.children(templateId).map(({ id }) => id) ?? [];
    select(
      editor,
      ids.filter((id) => picker.isFree(id) && !unseen.has(id)),
    );
  };
  return menuItem(host, 'viewport.selectAll', run, '$mod+a');
}
