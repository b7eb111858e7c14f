import { SourceMap } from 'node:module';
import { placeOf } from '../../edit-page/protocol.js';

const FRAME = /\/game\.js\?(\d+):(\d+):(\d+)/g;
const NOT_THE_GAMES = /^\.\.\/|^entry:|(^|\/)node_modules\//;

/** The innermost file and line of the game's own in a browser's stack, if it is of this version. */
export function locateError(stack: string, map: string, version: number): string | undefined {
  const sourceMap = new SourceMap(JSON.parse(map));
  for (const [, itsVersion, line, column] of stack.matchAll(FRAME)) {
    if (Number(itsVersion) !== version) continue;
    const origin = sourceMap.findOrigin(Number(line), Number(column));
    if ('fileName' in origin && !NOT_THE_GAMES.test(origin.fileName)) {
      return placeOf({ file: origin.fileName, line: origin.lineNumber });
    }
  }
  return undefined;
}
