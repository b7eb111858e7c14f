import { onRejection } from '../core/thrown.js';

/** One file, shared by every field that names it. */
export interface AssetHandle<Value = unknown> {
  readonly path: string;
  /** `released` comes after its last user is removed, so no actor in the world ever sees it. */
  readonly state: 'loading' | 'ready' | 'failed' | 'released';
  /** What `loadAsset` gave, once ready. */
  readonly value: Value | undefined;
  /** What `loadAsset` threw, once failed. */
  readonly error: unknown;
  /** Resolves when loading ends, in whatever way. It never rejects. */
  readonly loaded: Promise<void>;
}

export interface AssetOptions {
  /** Called once per path while it has users. Without it, handles are ready with no value. */
  loadAsset?(path: string): unknown;
  /** Called with what `loadAsset` gave, when the last user of the path is removed. */
  releaseAsset?(value: unknown, path: string): void;
}

export class Handle implements AssetHandle {
  state: AssetHandle['state'] = 'loading';
  value: unknown;
  error: unknown;
  users = 0;
  readonly loaded: Promise<void>;

  constructor(
    readonly path: string,
    load: (handle: Handle) => Promise<void>,
  ) {
    // A moment's wait lets a spawn that fails give up its handles before anything is requested.
    this.loaded = Promise.resolve(this).then(load);
  }
}

/** Counts the users of each path. */
export class AssetHandles {
  readonly #handles = new Map<string, Handle>();
  readonly #options: AssetOptions;

  constructor(options: AssetOptions) {
    this.#options = options;
  }

  get held(): Handle[] {
    return [...this.#handles.values()].filter((handle) => handle.users > 0);
  }

  /** `key` comes from `normalizeAssetPath`. */
  acquire(key: string): Handle {
    let handle = this.#handles.get(key);
    if (!handle) this.#handles.set(key, (handle = new Handle(key, this.#load)));
    handle.users++;
    return handle;
  }

  release(handle: Handle): void {
    handle.users--;
    if (handle.state !== 'loading') this.#dropIfUnused(handle);
  }

  releaseAll(): void {
    for (const handle of this.held) {
      handle.users = 1;
      this.release(handle);
    }
  }

  readonly #load = async (handle: Handle): Promise<void> => {
    if (handle.users > 0) {
      try {
        handle.value = await this.#options.loadAsset?.(handle.path);
        handle.state = 'ready';
      } catch (error) {
        handle.error = error;
        handle.state = 'failed';
      }
    }
    this.#dropIfUnused(handle);
  };

  #dropIfUnused(handle: Handle): void {
    const { users, state, value, path } = handle;
    if (users > 0 || state === 'released') return;
    this.#handles.delete(path);
    handle.state = 'released';
    handle.value = undefined;
    try {
      if (state === 'ready') onRejection(this.#options.releaseAsset?.(value, path), console.error);
    } catch (error) {
      // The removal that led here must still finish.
      console.error(error);
    }
  }
}
