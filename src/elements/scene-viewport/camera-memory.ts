import type { Camera } from '../../render/scene-display.js';
import { numberOr } from '../../core/resolve/matrix.js';

/** A viewport's camera for each scene and template. It outlasts the renderer. */
export class CameraMemory {
  camera: Camera = { x: 0, y: 0, zoom: 1 };
  /** False until something has chosen a camera for what is shown. */
  isAimed = false;
  readonly #kept = new Map<string, Camera>();
  #key: string | undefined;
  /** A host's camera outlasts a load. Until the next frame, it outlasts a change of scene too. */
  #isHosts = false;
  #isFresh = false;

  /** A value that is not a usable number leaves that part as it was. */
  aim({ x, y, zoom }: Camera, isHosts = false): void {
    const before = this.camera;
    this.camera = {
      x: numberOr(x, before.x),
      y: numberOr(y, before.y),
      zoom: numberOr(zoom > 0 && zoom, before.zoom),
    };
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
    const kept = this.#kept.get(key);
    this.camera = kept ?? this.camera;
    this.isAimed = !!kept;
    this.#isHosts = false;
  }

  #hold(isHosts: boolean): void {
    this.#isHosts = this.#isFresh = isHosts;
    if (isHosts) requestAnimationFrame(() => this.settle());
  }
}
