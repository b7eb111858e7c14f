/** Parsing a file of more bytes than this holds the page for long enough to be noticed. */
export const LONG_READ = 20_000_000;
/** Milliseconds. Waiting for a frame instead would stall in a hidden tab. */
const PAINT_TIME = 50;

/** Gives the page time to show that it is loading, before it is held. */
export function letPagePaint(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, PAINT_TIME));
}
