import type { CrossOrigin } from '../../core/assets/asset-library.js';
import type { Report } from '../../core/editor/events.js';
import type { ServiceClass } from '../../core/extensions/extensions.js';
import type { ProjectHost } from '../../core/extensions/project-host.js';
import { parseToShow } from '../../core/file/parse-project.js';
import type { Project } from '../../core/model/project.js';
import { ViewedProject } from '../../core/viewed-project.js';
import { AssetCache } from '../../render/assets/asset-cache.js';
import { fetchText } from './fetch-text.js';

/** Where a project and its files come from. URLs are absolute. */
export interface Source {
  readonly url?: string | undefined;
  /** Inline JSON, when there is no `url`. */
  readonly text?: string | undefined;
  readonly assets: string | undefined;
  readonly crossOrigin: CrossOrigin | undefined;
}

interface Entry {
  readonly project: Promise<Project>;
  /** Who keeps the images, by assets folder. */
  readonly keepers: Map<string | undefined, ViewedProject>;
  readonly fetching: AbortController;
  users: number;
}

const entries = new Map<string, Entry>();

/** A viewer has no list of problems, and a missing image should not hide the rest. */
function warn({ message }: Report): void {
  console.warn('<scene-viewer>:', message instanceof Error ? message.message : message);
}

/** One viewer's own view, extensions and play, over a project and images that others show too. */
class SharingProject extends ViewedProject {
  readonly #keeper: ViewedProject;

  constructor(keeper: ViewedProject) {
    super(keeper.project, warn, keeper.assets);
    this.#keeper = keeper;
  }

  override service<Service>(Class: ServiceClass<Service, ProjectHost>): Service {
    return Object.is(Class, AssetCache) ? this.#keeper.service(Class) : super.service(Class);
  }
}

async function read(
  { url, text = '', crossOrigin }: Source,
  signal: AbortSignal,
): Promise<Project> {
  const credentials = crossOrigin === 'use-credentials' ? 'include' : 'same-origin';
  return parseToShow(url ? await fetchText(url, { signal, credentials }) : text);
}

function hold(source: Source, signal: AbortSignal): Entry {
  const key = `${source.crossOrigin} ${source.url ?? source.text}`;
  const forget = (): void => void (entries.get(key) === entry && entries.delete(key));
  const start = (): Entry => {
    const fetching = new AbortController();
    const project = read(source, fetching.signal);
    // The next viewer to ask tries again.
    project.catch(forget);
    return { project, keepers: new Map(), fetching, users: 0 };
  };
  const entry = entries.get(key) ?? start();
  entries.set(key, entry);
  entry.users++;
  signal.addEventListener('abort', () => {
    if (--entry.users) return;
    forget();
    entry.fetching.abort();
  });
  return entry;
}

/** Opens a project for one viewer. What it shares with others is kept until all their signals abort. */
export async function openShared(source: Source, signal: AbortSignal): Promise<ViewedProject> {
  const entry = hold(source, signal);
  const project = await entry.project;
  let keeper = entry.keepers.get(source.assets);
  if (!keeper) {
    entry.keepers.set(source.assets, (keeper = new ViewedProject(project, warn)));
    keeper.assets.base = source.assets;
    keeper.assets.crossOrigin = source.crossOrigin;
  }
  return new SharingProject(keeper);
}
