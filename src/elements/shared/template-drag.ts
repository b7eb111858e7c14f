/** The `dataTransfer` type under which a dragged template's id travels. */
export const TEMPLATE_DRAG_TYPE = 'application/x-scene-template';

/** What is being dragged, for `dragover`, which cannot read data: `editor.service(TemplateDrag)`. */
export class TemplateDrag {
  templateId: string | undefined;
}
