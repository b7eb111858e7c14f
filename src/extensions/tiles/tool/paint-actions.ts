import {
  Dices,
  Eraser,
  FlipHorizontal2,
  FlipVertical2,
  PaintBucket,
  Paintbrush,
  Pipette,
  RotateCw,
  Slash,
  Square,
  SquareDashed,
  type IconNode,
} from 'lucide';
import type { Action, ActionContext, Hint } from '../../../classes.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN, type Flip } from '../model/index.js';
import { eraseArea, flipArea } from './areas.js';
import { flipTiles, isStamp, stampOf, tilesIn } from './brush.js';
import { TilePainter, type PaintMode } from './painter.js';
import { isPainting } from './tile-tool.js';

export const painterOf = ({ editor }: ActionContext): TilePainter => editor.service(TilePainter);

/** An action that exists only in the Tiles tool, so that its key means something else outside. */
export function tileAction(name: string, action: Omit<Action, 'id' | 'label'>): Action {
  return {
    id: `tiles.${name}`,
    label: `tiles.${name}`,
    group: 'tiles.title',
    edits: true,
    ...action,
    when: (context) => isPainting(context.editor) && (action.when?.(context) ?? true),
  };
}

function modeAction(mode: PaintMode, icon: IconNode, key: string): Action {
  return tileAction(mode, {
    icon,
    keys: [key],
    places: ['tile-modes'],
    checked: (context) => painterOf(context).state.mode === mode,
    run: (context) => painterOf(context).set({ mode }),
  });
}

/** Flips the selected tiles, or else the brush. */
function flipAction(name: string, flip: Flip, key: string, icon?: IconNode): Action {
  return tileAction(name, {
    icon,
    keys: [key],
    places: icon ? ['tile-brush'] : [],
    enabled: (context) => !!painterOf(context).state.area || isStamp(painterOf(context).brush),
    run(context) {
      const painter = painterOf(context);
      const { brush, state } = painter;
      if (state.area) flipArea(context.editor, flip);
      else if (isStamp(brush)) painter.set({ brush: stampOf(flipTiles(brush.tiles, flip)) });
    },
  });
}

const hasArea = (context: ActionContext): boolean => !!painterOf(context).state.area;

export const paintActions: readonly Action[] = [
  modeAction('brush', Paintbrush, 'b'),
  modeAction('rectangle', Square, 'r'),
  modeAction('line', Slash, 'l'),
  modeAction('fill', PaintBucket, 'f'),
  modeAction('erase', Eraser, 'e'),
  modeAction('pick', Pipette, 'i'),
  modeAction('select', SquareDashed, 'm'),
  flipAction('flipX', FLIP_X, 'x', FlipVertical2),
  flipAction('flipY', FLIP_Y, 'y', FlipHorizontal2),
  flipAction('turn', TURN, 'z', RotateCw),
  flipAction('turnBack', FLIP_DIAGONAL | FLIP_Y, 'Shift+z'),
  tileAction('random', {
    icon: Dices,
    keys: ['d'],
    places: ['tile-brush'],
    checked: (context) => painterOf(context).state.random,
    run: (context) => painterOf(context).set({ random: !painterOf(context).state.random }),
  }),
  tileAction('eraseArea', {
    keys: ['Delete', 'Backspace'],
    when: hasArea,
    run: ({ editor }) => eraseArea(editor),
  }),
  tileAction('copyArea', {
    keys: ['$mod+c'],
    when: hasArea,
    run(context) {
      const painter = painterOf(context);
      if (painter.layer) painter.choose(stampOf(tilesIn(painter.layer, painter.state.area!)));
    },
  }),
  tileAction('deselect', {
    keys: ['Escape'],
    // While the button is down, Escape takes the drag back.
    when: (context) => hasArea(context) && !context.panel.matches(':active'),
    run: (context) => painterOf(context).set({ area: undefined }),
  }),
];

export const paintHints: readonly Hint[] = Object.entries({
  hintRectangle: 'Shift+drag',
  hintErase: 'tiles.rightDrag',
  hintPick: 'Alt+drag',
  hintMix: '$mod+click',
}).map(([name, keys]) => ({
  id: `tiles.${name}`,
  label: `tiles.${name}`,
  keys: [keys],
  group: 'tiles.title',
  when: isPainting,
}));
