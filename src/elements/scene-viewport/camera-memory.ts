import type { Camera } from '../../render/scene-display.js';
import { numberOr } from '../../core/resolve/matrix.js';
import { isList } from '../../core/model/json.js';
import type { ViewMemory } from '../shared/memory/view-memory.js';

/** A viewport's camera for each scene and template. It outlasts the renderer, and the visit. */
export class CameraMemory {
  camera: Camera = { x: 0, y: 0, zoom: 1 };
  /** False until something has chosen a camera for what is shown. */
  isAimed = false;
  readonly #kept = new Map<string, Camera>();
  #key: string | undefined;
  /** A host's camera outlasts a load. Until the next frame, it outlasts a change of scene too. */
  #isHosts = false;
  #isFresh = false;
  readonly #lasting: () => ViewMemory;

  constructor(lasting: () => ViewMemory) {
    this.#lasting = lasting;
  }

  /** A value that is not a usable number leaves that part as it was. */
  aim({ x, y, zoom }: Camera, isHosts = false): void {
    const before = this.camera;
    this.camera = {
      x: numberOr(x, before.x),
      y: numberOr(y, before.y),
      zoom: numberOr(zoom > 0 && zoom, before.zoom),
    };
    // The first aim is only the opening view, which should follow what the scene holds by then.
    if (this.#key && this.isAimed && !isHosts) this.#remember(this.#key);
    this.isAimed = true;
    this.#hold(isHosts);
  }

  /** The frame with the host's camera is drawn. */
  settle(): void {
    this.#isFresh = false;
  }

  /** Another project has opened. */
  forget(): void {
    this.#kept.clear();
    this.#key = undefined;
    this.isAimed = this.#isHosts;
    this.#hold(this.#isHosts);
  }

  /** `key` names what is shown. Play starts from the edit camera, and never changes it. */
  show(key: string, isLive: boolean): void {
    if (key === this.#key) return;
    if (this.#key !== undefined && this.isAimed) this.#kept.set(this.#key, this.camera);
    this.#key = key;
    if (this.#isFresh || isLive) return;
    const kept = this.#kept.get(key) ?? this.#recall(key);
    this.camera = kept ?? this.camera;
    this.isAimed = !!kept;
    this.#isHosts = false;
  }

  #remember(key: string): void {
    const { x, y, zoom } = this.camera;
    this.#lasting().set(`camera ${key}`, [x, y, zoom]);
  }

  #recall(key: string): Camera | undefined {
    const stored = this.#lasting().get(`camera ${key}`);
    const [x, y, zoom] = isList(stored) ? stored : [];
    const isCamera = typeof x === 'number' && typeof y === 'number' && typeof zoom === 'number';
    return isCamera && zoom > 0 ? { x, y, zoom } : undefined;
  }

  #hold(isHosts: boolean): void {
    this.#isHosts = this.#isFresh = isHosts;
    if (isHosts) requestAnimationFrame(() => this.settle());
  }
}
