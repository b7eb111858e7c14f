import { svg } from 'lit';
import type { Editor, Point } from '../../../classes.js';
import {
  markTile,
  tileKey,
  tilesetOf,
  type Terrain,
  type TerrainRef,
  type Tileset,
} from '../model/index.js';
import { SIDES } from '../model/terrain.js';
import { cornerInSheet, placeOfKey } from '../model/tileset.js';
import { boxPath } from './sheet-view.js';

/** A tile of the sheet, and which ninth of it: each of `x` and `y` is -1, 0 or 1. */
export interface Spot extends Point {
  readonly part: Point;
}

/** Each ground's marks over the sheet. A small square shows that a tile is in the terrain. */
export function terrainMarks(tileset: Tileset, { grounds, marks }: Terrain): unknown {
  const [width, height] = [tileset.tileWidth / 3, tileset.tileHeight / 3];
  const pathOf = (parts: (own: readonly number[]) => readonly Point[], inset = 0): string =>
    [...marks]
      .flatMap(([key, own]) => {
        const place = placeOfKey(key);
        if (!place) return [];
        const { x, y } = cornerInSheet(tileset, place);
        const side = 1 - 2 * inset;
        return parts(own).map((part) =>
          boxPath(
            x + (part.x + 1 + inset) * width,
            y + (part.y + 1 + inset) * height,
            width * side,
            height * side,
          ),
        );
      })
      .join('');
  return svg`${grounds.map(({ color }, index) => {
    const path = pathOf((own) => SIDES.filter((_, side) => own[side] === index + 1));
    return svg`<path class="marks" fill=${color} d=${path} />`;
  })}<path class="members" d=${pathOf(() => [{ x: 0, y: 0 }], 0.25)} />`;
}

export interface PaletteDrag {
  move(spot: Spot): void;
  end(how: 'commit' | 'cancel'): void;
}

/** A drag that starts on a mark clears marks, and any other sets them. It is one undo step. */
export function dragMarks(
  editor: Editor,
  ref: TerrainRef,
  start: Spot,
  isRight: boolean,
): PaletteDrag {
  const { tileset, terrain, ground = 1 } = ref;
  const marksAt = ({ x, y }: Spot): readonly number[] | undefined =>
    tilesetOf(editor.project, tileset)?.terrains.get(terrain)?.marks.get(tileKey(x, y));
  const sideOf = ({ part }: Spot): number =>
    SIDES.findIndex(({ x, y }) => x === part.x && y === part.y);
  const isOnMiddle = sideOf(start) < 0;
  const clears =
    isRight || (isOnMiddle ? !!marksAt(start) : marksAt(start)?.[sideOf(start)] === ground);
  const gesture = editor.beginGesture('mark terrain');

  const move = (spot: Spot): void => {
    const [side, old] = [sideOf(spot), marksAt(spot)];
    // A drag along the marks crosses middles too, and must not take those tiles out.
    if (clears && (!old || (side < 0 && !isOnMiddle))) return;
    const marks = SIDES.map((_, at) => (at === side ? (clears ? 0 : ground) : (old?.[at] ?? 0)));
    const next = clears && isOnMiddle ? undefined : marks;
    gesture.extend(() => markTile(editor, tileset, terrain, tileKey(spot.x, spot.y), next));
  };
  move(start);
  return { move, end: (how) => gesture[how]() };
}
