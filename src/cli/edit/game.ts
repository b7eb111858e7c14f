import { watch, type FSWatcher } from 'chokidar';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Listeners } from '../../core/listeners.js';
import { causeText } from '../../core/thrown.js';
import type { CodeError, GameState } from '../../edit-page/protocol.js';
import { GAME_CONFIG } from '../shared/assets.js';
import { AssetDisk } from './asset-disk.js';
import { compileGame } from './compile.js';
import { readGameConfig, type GameConfig } from './game-config.js';
import { isInside, isSkipped, type GameFolder } from './game-folder.js';
import { ProjectStore } from './project-store.js';

/** Editors and git write in bursts. */
const SETTLE_MS = 80;

const USUAL_PLACES = /^(data|assets|src)(\/|$)|^[^/]+\.js(on)?$/;

type Part = 'project' | 'assets' | 'code';

/** A game on disk, kept up to date: its config, its compiled code, and counts of what has changed. */
export class Game {
  readonly folder: GameFolder;
  readonly project: ProjectStore;
  readonly assets: AssetDisk;
  config: GameConfig;
  /** The latest code that compiled. */
  bundle: { readonly code: string; readonly map: string } | undefined;
  /** An open page must never find another file in the place of its own, so these stay as they began. */
  readonly #places: Pick<GameConfig, 'projectConfig' | 'assets'>;
  readonly #counts: Record<Part, number> = { project: 0, assets: 0, code: 0 };
  readonly #timers = new Map<Part, NodeJS.Timeout>();
  readonly #listeners = new Listeners<GameState>();
  #errors: readonly CodeError[] = [];
  #compiling: Promise<void> = Promise.resolve();
  #watcher: FSWatcher | undefined;

  constructor(folder: GameFolder, config: GameConfig) {
    this.folder = folder;
    this.config = this.#places = config;
    this.project = new ProjectStore(folder, config.projectConfig);
    this.assets = new AssetDisk(folder, config.assets);
  }

  get state(): GameState {
    const { folder, config } = this;
    return {
      folder: folder.root,
      name: basename(folder.root),
      projectFile: this.#places.projectConfig,
      autoSaveSeconds: config.autoSave ? config.autoSaveInterval : undefined,
      counts: { ...this.#counts },
      errors: this.#errors,
    };
  }

  subscribe(listener: (state: GameState) => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Starts watching, and resolves once the code has been compiled. */
  async start(warn: (message: string) => void): Promise<void> {
    const { root } = this.folder;
    // A folder with no config may be any folder, the user's home included, and too large to watch.
    const isGame = existsSync(join(root, GAME_CONFIG));
    const isWatched = (path: string): boolean =>
      !isSkipped(basename(path)) && (isGame || USUAL_PLACES.test(this.folder.name(path)));
    const watcher = (this.#watcher = watch(root, {
      ignored: (path) => path !== root && !isWatched(path),
      ignoreInitial: true,
      followSymlinks: false,
      // Otherwise a write that closely follows another goes unreported.
      awaitWriteFinish: { stabilityThreshold: SETTLE_MS, pollInterval: SETTLE_MS / 4 },
    }));
    watcher.on('error', (error) => warn(`Changes may go unnoticed: ${causeText(error)}`));
    watcher.on('all', (event, path) => event !== 'addDir' && this.#changed(path));
    await once(watcher, 'ready').catch(() => {});
    await this.compile();
  }

  async stop(): Promise<void> {
    await this.#watcher?.close();
    for (const timer of this.#timers.values()) clearTimeout(timer);
    await this.#compiling;
  }

  /** Reads the config again, and compiles. Runs take turns. */
  compile(): Promise<void> {
    return (this.#compiling = this.#compiling.then(async () => {
      this.#errors = await this.#build().catch((error) => [{ text: causeText(error) }]);
      this.#listeners.emit(this.state);
    }));
  }

  async #build(): Promise<readonly CodeError[]> {
    const config = (this.config = await readGameConfig(this.folder));
    const compiled = await compileGame(this.folder, config);
    if ('errors' in compiled) return compiled.errors;
    if (compiled.code !== this.bundle?.code) this.#counts.code++;
    this.bundle = compiled;
    const hasMoved = (['projectConfig', 'assets'] as const).some(
      (key) => this.folder.find(config[key]) !== this.folder.find(this.#places[key]),
    );
    const text = 'The project or its assets have moved. Start scene-elements again to follow them.';
    return hasMoved ? [{ file: GAME_CONFIG, text }] : [];
  }

  #changed(path: string): void {
    const holds = (place: string): boolean => {
      const named = join(this.folder.root, place);
      try {
        return isInside(named, path) || isInside(this.folder.locate(place), path);
      } catch {
        // The page hears why when it asks for the file.
        return isInside(named, path);
      }
    };
    if (holds(this.#places.projectConfig)) return this.#soon('project');
    if (holds(this.#places.assets)) this.#soon('assets');
    const isSource = /\.([cm]?[jt]sx?|json|ya?ml|lock)$/.test(path);
    if (isSource || holds(this.config.contextRoot)) this.#soon('code');
  }

  #soon(part: Part): void {
    const tell = (): void => {
      if (part === 'code') return void this.compile();
      this.#counts[part]++;
      this.#listeners.emit(this.state);
    };
    clearTimeout(this.#timers.get(part));
    this.#timers.set(part, setTimeout(tell, SETTLE_MS));
  }
}
