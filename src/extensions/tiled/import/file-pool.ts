import { normalizeAssetPath } from '../../../core/index.js';

const stepsOf = (path: string): string[] =>
  normalizeAssetPath(path).normalize().toLowerCase().split(/[\\/]/).reverse();

function sharedSteps(a: readonly string[], b: readonly string[]): number {
  const differing = a.findIndex((step, index) => step !== b[index]);
  return differing < 0 ? a.length : differing;
}

/** Files that a user has supplied, which need not lie where the map expects them. */
export class FilePool<File> {
  /** By name, the latest first. */
  readonly #byName = new Map<string, { steps: string[]; file: File }[]>();
  readonly #takenBy = new Map<File, string>();

  add(path: string, file: File): void {
    const steps = stepsOf(path);
    this.#byName.set(steps[0]!, [{ steps, file }, ...(this.#byName.get(steps[0]!) ?? [])]);
  }

  /**
   * The file of that name whose folders agree best. One file never stands for two paths, since
   * `cave/rock.png` and `forest/rock.png` are different pictures.
   */
  find(path: string): File | undefined {
    const wanted = stepsOf(path);
    const [best] = (this.#byName.get(wanted[0]!) ?? [])
      .filter(({ file }) => (this.#takenBy.get(file) ?? path) === path)
      .sort(
        (a, b) =>
          sharedSteps(b.steps, wanted) - sharedSteps(a.steps, wanted) ||
          a.steps.length - b.steps.length,
      );
    if (best) this.#takenBy.set(best.file, path);
    return best?.file;
  }
}
