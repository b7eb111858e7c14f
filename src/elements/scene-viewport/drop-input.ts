import { handTool } from '../../tools/hand-tool.js';
import { dropTool } from '../../tools/template-tool.js';
import { mayPlace } from '../../tools/tools.js';
import { TEMPLATE_DRAG_TYPE, TemplateDrag } from '../shared/template-drag.js';
import type { CanvasView } from './canvas-view.js';

/** Places the templates that are dragged onto a viewport. */
export function listenToDrops(view: CanvasView): void {
  const { editor, surface, driver, on } = view;

  const accepts = (event: DragEvent): boolean => {
    const isTemplate = !!event.dataTransfer?.types.includes(TEMPLATE_DRAG_TYPE);
    if (!isTemplate || !mayPlace(editor)) return false;
    event.preventDefault();
    view.track(event);
    return true;
  };
  on(['dragenter', 'dragover'], (event) => {
    if (!accepts(event)) return;
    const { templateId } = editor.service(TemplateDrag);
    event.dataTransfer!.dropEffect = 'copy';
    driver.useInstead(templateId === undefined ? handTool : dropTool(templateId));
  });
  on(['drop'], (event) => {
    if (!accepts(event)) return;
    surface.focus({ preventScroll: true });
    driver.click(dropTool(event.dataTransfer!.getData(TEMPLATE_DRAG_TYPE)));
  });
  on(['dragleave', 'drop'], () => {
    driver.useInstead(undefined);
    driver.pointAt(undefined);
  });
}
