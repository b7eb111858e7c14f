import type { AssetFolder } from './asset-folder.js';

/** Where the open project came from, and so where it may be saved. */
export interface Origin {
  /**
   * `blank` is the empty project that an editor starts with. It becomes a `stand-in` once the page
   * names a project, whatever is made in it. `script` is a project passed to `editor.open`.
   */
  readonly kind: 'blank' | 'stand-in' | 'page' | 'script' | 'user';
  /** What is stored there, as far as we know: the text that unsaved edits were made to. */
  readonly text: string;
  /** The user's name for the file. Only theirs have one. */
  readonly name?: string;
  readonly handle?: FileSystemFileHandle;
  readonly folder?: AssetFolder;
  /** The asset files that came with it, as in a zip or a draft. The page holds them. */
  readonly files?: ReadonlyMap<string, Blob>;
  /** The open project is a converted copy, and `text` must never be replaced. */
  readonly isConverted?: boolean;
  /** Set when a draft was opened in place of `text`: the fingerprint of what that was made from. */
  readonly draftBase?: string;
}

/**
 * What the page gives in its own time. `markup` is the element's children, while being parsed, and
 * `file` is a large one that the user has handed over.
 */
export type Part = 'markup' | 'components' | 'project' | 'file';

export type Load =
  | { readonly phase: 'idle' }
  | { readonly phase: 'loading'; readonly progress?: number }
  | { readonly phase: 'failed'; readonly error: unknown; readonly isDismissed?: boolean };

/** How long the latest save has waited for its answer. */
export type SavePhase = 'idle' | 'saving' | 'slow' | 'stalled';

/** All that is known about loading and saving. Only `nextState` makes a new one. */
export interface FileState {
  /** Counts the projects that were opened, so that slow work can tell that its own has gone. */
  readonly opening: number;
  readonly origin: Origin;
  readonly loads: Readonly<Record<Part, Load>>;
  readonly save: SavePhase;
}

export type FileEvent =
  | { readonly type: 'load'; readonly part: Part; readonly load: Load }
  /** The page no longer asks for that part, so the open project stands in for nothing. */
  | { readonly type: 'withdrawn'; readonly part: Part }
  | { readonly type: 'dismissed'; readonly part: Part }
  | { readonly type: 'opened'; readonly origin: Origin }
  /** The open project's place on disk has been found again. */
  | { readonly type: 'located'; readonly place: Pick<Origin, 'text' | 'handle' | 'folder'> }
  | { readonly type: 'save'; readonly phase: SavePhase }
  /** The origin of the project that was open at `opening` now holds `text`. */
  | { readonly type: 'stored'; readonly opening: number; readonly text: string };

export const IDLE: Load = { phase: 'idle' };

export function firstState(origin: Origin): FileState {
  const loads = { markup: IDLE, components: IDLE, project: IDLE, file: IDLE };
  return { opening: 0, origin, loads, save: 'idle' };
}

function withLoad(state: FileState, part: Part, load: Load): FileState {
  return { ...state, loads: { ...state.loads, [part]: load } };
}

function withOrigin(state: FileState, change: Partial<Origin>): FileState {
  return { ...state, origin: { ...state.origin, ...change } };
}

export function nextState(state: FileState, event: FileEvent): FileState {
  switch (event.type) {
    case 'load': {
      const next = withLoad(state, event.part, event.load);
      const isAwaited = event.part === 'project' && event.load.phase === 'loading';
      return isAwaited && state.origin.kind === 'blank'
        ? withOrigin(next, { kind: 'stand-in' })
        : next;
    }
    case 'withdrawn': {
      const next = withLoad(state, event.part, IDLE);
      return event.part === 'project' && state.origin.kind === 'stand-in'
        ? withOrigin(next, { kind: 'blank' })
        : next;
    }
    case 'dismissed': {
      const load = state.loads[event.part];
      return load.phase === 'failed'
        ? withLoad(state, event.part, { ...load, isDismissed: true })
        : state;
    }
    case 'opened':
      return { ...state, opening: state.opening + 1, origin: event.origin, save: 'idle' };
    case 'located':
      return withOrigin(state, event.place);
    case 'save':
      return { ...state, save: event.phase };
    case 'stored':
      return event.opening === state.opening ? withOrigin(state, { text: event.text }) : state;
  }
}

/** Storing the open project would replace the real one with an empty one, or with the one before. */
export function isStandIn({ origin, loads }: FileState): boolean {
  return origin.kind === 'stand-in' || loads.project.phase === 'loading';
}

/** The page put this very project here, so it needs no telling. */
export function isGiven({ origin }: Pick<FileState, 'origin'>): boolean {
  return origin.kind === 'page' && origin.draftBase === undefined;
}

/** The page's project is of an older dacha, so neither its form nor its `save` event gets ours. */
export function protectsOriginal({ origin }: FileState): boolean {
  return !!origin.isConverted && origin.kind !== 'user';
}

export function isLoading({ loads }: FileState): boolean {
  return Object.values(loads).some(({ phase }) => phase === 'loading');
}

/** The project came from a folder, which has to be chosen again before its assets can load. */
export function lacksFolder({ origin }: FileState): boolean {
  return !!origin.name?.includes('/') && !origin.folder;
}
