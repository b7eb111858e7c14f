// Edits of the selected frames, which also move the selection and the playhead.

import type { JsonObject } from '../../core/index.js';
import {
  arrangeFrames,
  keepingLooks,
  moveFrames,
  pathsOf,
  storedFrames,
  type ClipPlace,
} from './model/frame-edits.js';
import { sheetsOf, type Sheet } from './model/properties.js';
import { newFrame, withNewIds, withValue } from './model/stored.js';
import type { Timeline } from './timeline.js';

export const range = (from: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => from + index);

export const rangeBetween = (a: number, b: number): number[] =>
  range(Math.min(a, b), Math.abs(a - b) + 1);

/** Puts copies of frames after the selected ones, and selects them. */
export function insertFrames(timeline: Timeline, frames: readonly JsonObject[]): void {
  const at = (timeline.selected.at(-1) ?? -1) + 1;
  arrangeFrames(timeline.place!, (all) => all.toSpliced(at, 0, ...frames.map(withNewIds)));
  timeline.goTo(at + frames.length - 1, range(at, frames.length));
}

export function moveSelected(timeline: Timeline, gap: number): void {
  const { selected, frame } = timeline;
  const first = moveFrames(timeline.place!, selected, gap);
  timeline.goTo(first + Math.max(0, selected.indexOf(frame)), range(first, selected.length));
}

export function selectedFrames({ selected }: Timeline, place: ClipPlace): JsonObject[] {
  const frames = storedFrames(place);
  return keepingLooks(
    frames,
    selected.map((index) => frames[index]!),
  );
}

/** The engine throws on a timeline with no frames, so deleting all leaves an empty one. */
export function deleteSelected(timeline: Timeline, place: ClipPlace): void {
  const { selected } = timeline;
  arrangeFrames(place, (frames) => {
    const kept = frames.filter((_, index) => !selected.includes(index));
    return kept.length ? kept : [newFrame()];
  });
  timeline.goTo(Math.min(selected[0] ?? 0, timeline.place!.clip.frames.length - 1));
}

/** Like the frame before it, but with the next picture of each sheet that the clip shows. */
export function nextFrame(timeline: Timeline, place: ClipPlace): JsonObject {
  const { subject, clip } = place;
  const last = timeline.selected.at(-1) ?? -1;
  return sheetsOf(subject).reduce(
    (frame, { path, count }) => {
      const shown = clip.frames[last]?.get(path);
      return typeof shown === 'number' ? withValue(frame, path, (shown + 1) % count) : frame;
    },
    storedFrames(place)[last] ?? newFrame(),
  );
}

/** The sheet that the clip shows, or else the nearest. */
export function sheetOf({ subject, clip }: ClipPlace): Sheet | undefined {
  const sheets = sheetsOf(subject);
  const paths = pathsOf(clip);
  return sheets.find(({ path }) => paths.includes(path)) ?? sheets[0];
}
