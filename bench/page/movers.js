// The game that both our player and dacha run: the roots nearest the camera go round in circles.
const MOVERS = 1000;

/** `places` have an `x` and a `y`. Those that a 16:9 view about the camera holds come first. */
export function nearestTo(camera, places, count = MOVERS) {
  const distance = ({ x, y }) => Math.max(Math.abs(x - camera.x) / 16, Math.abs(y - camera.y) / 9);
  return places.sort((a, b) => distance(a) - distance(b)).slice(0, count);
}

/** How far the mover goes in that step. */
export function strideOf(index, step) {
  return { x: Math.cos(step / 10 + index), y: Math.sin(step / 10 + index) };
}
