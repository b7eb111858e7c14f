import { html } from 'lit';
import { displayName, type NodeRecord } from '../../core/model/record.js';
import { brokenList } from './ask-first.js';
import { openDialog } from './dialog.js';
import type { EditorHost } from './editor-host.js';
import { templatePath } from './template-picker.js';

const NAMED = 6;

/** Says what deleting the templates would take along. Resolves to whether the user agrees. */
export async function confirmDeletion(panel: EditorHost, ids: readonly string[]): Promise<boolean> {
  const { editor } = panel;
  const tree = editor.project.templates;
  const { templates, dependents, scenes, references } = editor.describeDeletion(ids);
  const list = (records: readonly NodeRecord[], label = displayName): string => {
    const names = records.slice(0, NAMED).map(label).join(', ');
    const count = records.length - NAMED;
    return count > 0 ? panel.t('action.andMore', { names, count }) : names;
  };
  const path = (template: NodeRecord): string => templatePath(editor.project, template);
  const named = new Set(ids);
  const children = templates.filter(({ id }) => !named.has(id));
  const count = scenes.reduce((sum, { instances }) => sum + instances, 0);
  const also = (
    key: 'delete.children' | 'delete.dependents',
    of: readonly NodeRecord[],
  ): unknown =>
    of.length ? html`<p>${panel.t(key, { count: of.length, names: list(of, path) })}</p>` : '';

  const sceneItems = scenes.map(
    ({ name, instances, others }) =>
      html`<li>
        ${panel.t('delete.scene', { name, count: instances })}
        <div class="muted" ?hidden=${!others.length}>
          ${panel.t('delete.others', { count: others.length, names: list(others) })}
        </div>
      </li>`,
  );
  return !!(await openDialog(panel, {
    title: panel.t('delete.title', { count: ids.length, name: displayName(tree.get(ids[0])!) }),
    body: html`<p>${panel.t(count ? 'delete.instances' : 'delete.unused', { count })}</p>
      <ul ?hidden=${!count}>
        ${sceneItems}
      </ul>
      ${also('delete.children', children)} ${also('delete.dependents', dependents)}
      ${brokenList(panel, references)}
      <p class="muted">${panel.t('delete.undoable')}</p>`,
    buttons: [{ answer: 'delete', label: panel.t('action.delete'), kind: 'danger' }],
  }));
}
