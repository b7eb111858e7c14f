import type { Config } from '../../../core/index.js';

/** How long dacha shows a frame at speed 1. */
const FRAME_MS = 100;
/** Times that would need more frames than this are rounded. */
const MOST_FRAMES = 200;

const commonDivisor = (a: number, b: number): number => (b ? commonDivisor(b, a % b) : a);

/**
 * An Animatable that loops through slices. dacha's frames all last equally long, so a longer one is
 * repeated. `step` is that length in milliseconds.
 */
export function animatableOf(frames: readonly { slice: number; duration: number }[]): {
  config: Config;
  step: number;
  isRounded: boolean;
} {
  const durations = frames.map(({ duration }) => Math.max(1, Math.round(duration)));
  const total = durations.reduce((sum, duration) => sum + duration);
  const exact = durations.reduce(commonDivisor);
  const step = Math.max(exact, Math.ceil(total / Math.max(MOST_FRAMES, frames.length)));
  const slices = frames.flatMap(({ slice }, index) =>
    Array<number>(Math.max(1, Math.round(durations[index]! / step))).fill(slice),
  );
  const timeline = {
    frames: slices.map((value, index) => ({
      id: `frame-${index}`,
      fields: [
        { id: `slice-${index}`, name: 'components.Sprite.currentFrame', type: 'number', value },
      ],
    })),
    looped: true,
  };
  const state = {
    id: 'loop',
    name: 'Loop',
    type: 'individual',
    speed: FRAME_MS / step,
    transitions: [],
    timeline,
  };
  return { config: { initialState: state.id, states: [state] }, step, isRounded: step !== exact };
}
