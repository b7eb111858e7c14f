import type { EditorHost } from './editor-host.js';

const isOnScreen = (host: EditorHost): boolean => host.offsetWidth > 0;

/** The elements in the page that show one editor. */
export class ConnectedHosts {
  static readonly serviceKey = 'scene-elements/ConnectedHosts';
  readonly #hosts = new Set<EditorHost>();

  get all(): EditorHost[] {
    return [...this.#hosts];
  }

  /** Where to show what concerns the whole editor: a viewport if one is on screen. */
  get main(): EditorHost | undefined {
    const visible = this.all.filter(isOnScreen);
    return visible.find((host) => host.localName === 'scene-viewport') ?? visible[0] ?? this.all[0];
  }

  /** An element with one of these tags, which is on screen if any is. */
  find(tags: readonly string[]): EditorHost | undefined {
    const found = tags.flatMap((tag) => this.all.filter((host) => host.localName === tag));
    return found.find(isOnScreen) ?? found[0];
  }

  /** Gives a viewport the keys. */
  focusViewport(): void {
    this.find(['scene-viewport'])?.focus({ preventScroll: true });
  }

  /** Returns a function that takes the element out again. */
  add(host: EditorHost): () => void {
    this.#hosts.add(host);
    return () => this.#hosts.delete(host);
  }
}
