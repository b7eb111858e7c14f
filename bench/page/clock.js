export const WIDTH = 1280;
export const HEIGHT = 720;

/** Resolves after the next frame has been drawn and handed to the compositor. */
export function frame() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    requestAnimationFrame(() => port2.postMessage(0));
  });
}

/** Waits for drawing that another process may still be doing. */
export function finishDrawing(canvas) {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.drawImage(canvas, 0, 0);
  context.getImageData(0, 0, 1, 1);
}

export async function timeOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The mean time of a step and the frame after it, over `count` steps or about three seconds. */
export async function meanFrame(count, step, finish) {
  const start = performance.now();
  let steps = 0;
  while (steps < count && (steps < 3 || performance.now() - start < 3000)) {
    step(steps++);
    await frame();
  }
  finish?.();
  return (performance.now() - start) / steps;
}

/** The median time of a step and the frame after it. `before` is not timed. */
export async function medianFrame(count, step, before) {
  const times = [];
  for (let index = 0; index < count; index++) {
    await before?.(index);
    times.push(await timeOf(() => (step(index), frame())));
  }
  return times.sort((a, b) => a - b)[count >> 1];
}

/** The longest that a message waits for the main thread, from the start of `work` until it resolves. */
export async function longestTask(work) {
  const { port1, port2 } = new MessageChannel();
  let longest = 0;
  let last = performance.now();
  const note = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  port1.onmessage = () => (note(), port2.postMessage(0));
  port2.postMessage(0);
  await work();
  note();
  port1.close();
  return longest;
}
