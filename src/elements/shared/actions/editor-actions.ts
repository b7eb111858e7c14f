import { CircleHelp, Maximize, Menu, Pause, Play, Redo2, Square, StepForward, Undo2 } from 'lucide';
import type { Editor } from '../../../core/editor/editor.js';
import { Player } from '../../../runtime/player.js';
import { announce } from '../../../tools/announce.js';
import { Tools } from '../../../tools/tools.js';
import { ConnectedHosts } from '../connected-hosts.js';
import type { Action, ActionContext } from './action.js';
import { Actions } from './actions.js';
import { openActionMenu } from './controls.js';
import { searchActions } from './search.js';
import { openShortcutSheet } from './shortcut-sheet.js';

/** An author whom the host limits must not swap the project for another. */
export function maySwapProject({ editor }: ActionContext): boolean {
  return !editor.readonly && !Object.values(editor.view.state.allowed).some(Boolean);
}

const fileActions: Action[] = [
  {
    id: 'file-menu',
    label: 'toolbar.file',
    icon: Menu,
    places: ['toolbar'],
    group: 'file',
    when: ({ editor, panel }) => editor.service(Actions).offers('file-menu', { panel }).length > 0,
    run: ({ panel, anchor }) => openActionMenu(panel, 'file-menu', anchor, panel.t('toolbar.file')),
  },
  ...(['new', 'open', 'open-folder'] as const).map((action): Action => ({
    id: action,
    label: `toolbar.${action}`,
    places: ['file-menu'],
    group: 'file',
    when: maySwapProject,
    run: ({ editor }) => editor.request({ action }),
  })),
  {
    id: 'reload-assets',
    label: 'open.reloadAssets',
    places: ['file-menu'],
    group: 'assets',
    when: maySwapProject,
    run: ({ editor }) => editor.assets.refresh(),
  },
];

const toolOptions = (['nesting', 'snap'] as const).map((name): Action => ({
  id: name,
  label: `toolbar.${name}`,
  places: ['tool-options'],
  group: 'tools',
  when: ({ editor }) => editor.service(Tools).active.id === 'template',
  checked: ({ editor }) => editor.view.state[name],
  run: ({ editor }) => editor.view.set({ [name]: !editor.view.state[name] }),
}));

const playState = ({ editor }: ActionContext): Player['state'] => editor.service(Player).state;

function play(editor: Editor): void {
  const player = editor.service(Player);
  player.play();
  if (player.state === 'playing') editor.service(ConnectedHosts).focusViewport();
}

const playButton = { places: ['toolbar'], group: 'play' };

const playActions: Action[] = [
  {
    ...playButton,
    id: 'play',
    label: 'toolbar.play',
    icon: Play,
    checked: (context) => playState(context) === 'playing',
    run: ({ editor }) => play(editor),
  },
  {
    ...playButton,
    id: 'pause',
    label: 'toolbar.pause',
    icon: Pause,
    enabled: (context) => playState(context) !== 'stopped',
    checked: (context) => playState(context) === 'paused',
    run({ editor }) {
      const player = editor.service(Player);
      if (player.state === 'paused') play(editor);
      else player.pause();
    },
  },
  {
    ...playButton,
    id: 'step',
    label: 'toolbar.step',
    icon: StepForward,
    run: ({ editor }) => editor.service(Player).step(),
  },
  {
    ...playButton,
    id: 'stop',
    label: 'toolbar.stop',
    icon: Square,
    enabled: (context) => playState(context) !== 'stopped',
    run: ({ editor }) => editor.service(Player).stop(),
  },
];

const historyButton = {
  places: ['toolbar'],
  group: 'history',
  when: ({ editor }: ActionContext) => !editor.readonly,
};

const historyActions: Action[] = [
  {
    ...historyButton,
    id: 'undo',
    label: 'toolbar.undo',
    icon: Undo2,
    keys: ['$mod+z'],
    enabled: ({ editor }) => editor.editable && editor.canUndo,
    run: ({ editor }) => editor.undo() && announce(editor, 'common.undone'),
  },
  {
    ...historyButton,
    id: 'redo',
    label: 'toolbar.redo',
    icon: Redo2,
    keys: ['$mod+Shift+z', '$mod+y'],
    enabled: ({ editor }) => editor.editable && editor.canRedo,
    run: ({ editor }) => editor.redo() && announce(editor, 'common.redone'),
  },
  {
    ...historyButton,
    id: 'save',
    label: 'toolbar.save',
    keys: ['$mod+s'],
    whileTyping: true,
    run: ({ editor }) => editor.request({ action: 'save' }),
  },
];

const windowActions: Action[] = [
  {
    id: 'fullscreen',
    label: 'toolbar.fullscreen',
    icon: Maximize,
    places: ['toolbar'],
    group: 'window',
    run: ({ editor }) => editor.request({ action: 'fullscreen' }),
  },
  {
    id: 'search-actions',
    label: 'action.search',
    keys: ['$mod+k'],
    whileTyping: true,
    places: ['view-menu'],
    group: 'window',
    run: searchActions,
  },
  {
    id: 'shortcuts',
    label: 'viewport.help',
    icon: CircleHelp,
    keys: ['?'],
    places: ['viewport-bar'],
    group: 'window',
    run: openShortcutSheet,
  },
];

/** What concerns the editor as a whole, and works from every panel. */
export const editorActions: readonly Action[] = [
  ...fileActions,
  ...toolOptions,
  ...playActions,
  ...historyActions,
  ...windowActions,
];
