import { fileOpen } from 'browser-fs-access';
import { html } from 'lit';
import { Plus, Unlink } from 'lucide';
import { AssetUses, TargetSet, type Editor, type Target } from '../../core/index.js';
import type { Action, ActionContext } from '../../elements/shared/actions/action.js';
import type { AssetBrowser } from './asset-browser.js';
import { ENDINGS, kindOf, nameOf } from './kinds.js';
import { mayMakeSprite, offersArt, placeAsset } from './sprites.js';

const browserOf = ({ panel }: ActionContext): AssetBrowser => panel as AssetBrowser;
const fileOf = (context: ActionContext): string | undefined => browserOf(context).selected;
const isImage = (context: ActionContext): boolean => kindOf(fileOf(context) ?? '') === 'image';
const mayChange = ({ editor }: ActionContext): boolean => editor.editable && offersArt(editor);

/** Shows the scene or template that holds the first of the targets, and selects them. */
export function showTargets(editor: Editor, targets: readonly Target[]): void {
  const first = targets[0]!;
  if ('template' in first) editor.openTemplate(first.template);
  else editor.showScene(first.scene);
  editor.select(targets);
  editor.request({ action: 'reveal', targets });
}

/** The uses in the scene that is shown, or else those in the first place that has any. */
function selectUses(context: ActionContext): void {
  const { editor } = context;
  const all = new TargetSet(editor.service(AssetUses).of(fileOf(context)!));
  const scopeOf = (target: Target): string | null => ('scene' in target ? target.scene : null);
  const shown = editor.scope ?? null;
  const scope = all.idsIn(shown).size ? shown : scopeOf(all.targets[0]!);
  showTargets(editor, all.filter((target) => scopeOf(target) === scope).targets);
}

async function chooseFiles(context: ActionContext): Promise<void> {
  const extensions = Object.values(ENDINGS).flat();
  const files = await fileOpen({ extensions, multiple: true }).catch((error: DOMException) => {
    if (error.name !== 'AbortError') throw error;
  });
  if (files) await browserOf(context).add(files);
}

async function deleteFile(context: ActionContext): Promise<void> {
  const browser = browserOf(context);
  const path = fileOf(context)!;
  const answer = await browser.ask({
    title: browser.t('art.deleteTitle', { name: nameOf(path) }),
    body: html`<p>${browser.t(browser.isUsed(path) ? 'art.deleteUsed' : 'art.deleteUnused')}</p>
      <p class="muted">${browser.t('art.deleteFinal')}</p>`,
    buttons: [{ answer: 'delete', label: browser.t('action.delete'), kind: 'danger' }],
  });
  if (answer) await context.editor.assets.remove(path);
}

const inMenu = { places: ['assets-menu'] };

const actions: Action[] = [
  {
    id: 'unused-assets',
    label: 'art.onlyUnused',
    icon: Unlink,
    places: ['assets-bar'],
    group: 'assets',
    checked: (context) => browserOf(context).onlyUnused,
    run: (context) => (browserOf(context).onlyUnused = !browserOf(context).onlyUnused),
  },
  {
    id: 'add-assets',
    label: 'art.add',
    icon: Plus,
    places: ['assets-bar'],
    group: 'add',
    when: mayChange,
    run: chooseFiles,
  },
  {
    ...inMenu,
    id: 'place-asset',
    label: 'art.place',
    group: 'add',
    when: (context) => isImage(context) && mayMakeSprite(context.editor, context.destination),
    run: (context) => placeAsset(context.editor, fileOf(context)!, context.destination),
  },
  {
    ...inMenu,
    id: 'template-from-asset',
    label: 'art.makeTemplate',
    group: 'add',
    when: (context) => isImage(context) && mayMakeSprite(context.editor, { templates: true }),
    async run(context) {
      const { editor } = context;
      await placeAsset(editor, fileOf(context)!, { templates: true });
      editor.request({ action: 'rename', targets: editor.selection.targets });
    },
  },
  {
    ...inMenu,
    id: 'rename-asset',
    label: 'art.rename',
    keys: ['F2'],
    group: 'edit',
    when: (context) => mayChange(context) && fileOf(context) !== undefined,
    run: (context) => browserOf(context).startRenaming(),
  },
  {
    ...inMenu,
    id: 'select-asset-uses',
    label: 'art.selectUses',
    group: 'select',
    when: (context) => fileOf(context) !== undefined,
    enabled: (context) => context.editor.service(AssetUses).count(fileOf(context)!) > 0,
    run: selectUses,
  },
  {
    ...inMenu,
    id: 'delete-asset',
    label: 'art.delete',
    keys: ['Delete', 'Backspace'],
    group: 'delete',
    danger: true,
    when: (context) => mayChange(context) && fileOf(context) !== undefined,
    enabled: (context) => context.editor.assets.canRemove(fileOf(context)!),
    run: deleteFile,
  },
];

export const assetActions: readonly Action[] = actions.map((action) => ({
  ...action,
  within: ['asset-browser'],
}));
