/** `/a`, `C:/a`, `file:/a`, and `:/a` for what is built into Tiled. */
const ABSOLUTE = /^(\/|[a-z]*:)/i;

/** Where `path`, as the file `from` states it, leads from the map's folder. The map is `''`. */
export function resolvePath(from: string, path: string): string {
  const stated = path.replaceAll('\\', '/');
  if (!stated || ABSOLUTE.test(stated)) return stated;
  const steps = from.split('/').slice(0, -1);
  for (const step of stated.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

/** Text that is safe as a file's name on any system, and in a URL. */
export function safeName(text: string): string {
  const plain = text.normalize().replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-');
  return [...plain.replace(/^-+|-+$/g, '')].slice(0, 50).join('');
}
