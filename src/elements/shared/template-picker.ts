import type { Project } from '../../core/model/project.js';
import { displayName, type NodeRecord } from '../../core/model/record.js';
import type { EditorHost } from './editor-host.js';
import { pick } from './picker.js';
import type { Anchor } from './popup.js';
import { folderOf } from './template-folders.js';
import { thumbnail } from './thumbnail.js';

export interface TemplatePickerOptions {
  readonly current?: string;
  /** Offers child templates too, after the roots. */
  readonly children?: boolean;
}

/** Such as “Tank › Gun”. A nested template has its base's name, and only this tells them apart. */
export function templatePath({ templates }: Project, template: NodeRecord): string {
  return [template, ...templates.ancestors(template)].map(displayName).reverse().join(' › ');
}

/** Resolves to the chosen template's id, or undefined when the list is dismissed. */
export function pickTemplate(
  panel: EditorHost,
  anchor: Anchor,
  { current, children }: TemplatePickerOptions = {},
): Promise<string | undefined> {
  const { editor } = panel;
  const { templates } = editor.project;
  const offered = [...templates.children(null)];
  if (children) {
    for (const { id } of offered) for (const child of templates.children(id)) offered.push(child);
  }
  return pick(panel, anchor, {
    label: panel.t('action.chooseTemplate'),
    current,
    choices: offered.map((template) => ({
      value: template.id,
      label: displayName(template),
      detail:
        templates.ancestors(template).map(displayName).reverse().join(' › ') || folderOf(template),
      preview: () => thumbnail(editor, template.id, 32),
    })),
  });
}
