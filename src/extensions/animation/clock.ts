/** After a stall, such as a hidden tab, an animation goes on from where it was, as in play mode. */
const LONGEST_STEP_SECONDS = 0.1;

/** Calls `step` on every frame of the page, until the function that it returns is called. */
export function everyFrame(step: (seconds: number) => void): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function tick(time) {
    request = requestAnimationFrame(tick);
    const seconds = (time - (last ?? time)) / 1000;
    last = time;
    step(Math.min(seconds, LONGEST_STEP_SECONDS));
  });
  return () => cancelAnimationFrame(request);
}
