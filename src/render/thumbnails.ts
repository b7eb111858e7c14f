import type { ProjectHost } from '../core/extensions/project-host.js';
import { Listeners } from '../core/listeners.js';
import { PosedSource, type Pose } from '../core/resolve/posed-source.js';
import type { SceneSource } from '../core/resolve/scene-source.js';
import { AssetCache } from './assets/asset-cache.js';
import { BranchPicture } from './scene/branch-picture.js';
import { TemplatePicture } from './scene/template-picture.js';
import { ViewTemplates } from './view-templates.js';

/** Draws small pictures of an editor's templates: `editor.service(Thumbnails)`. */
export class Thumbnails {
  static readonly serviceKey = 'scene-elements/Thumbnails';
  readonly #host: ProjectHost;
  readonly #listeners = new Listeners<void>();
  #version = 0;

  constructor(host: ProjectHost) {
    this.#host = host;
    const expire = (): void => this.expire();
    host.service(AssetCache).subscribe(expire);
    host.service(ViewTemplates).subscribe(expire);
    host.subscribe((event) => {
      if (event.type === 'open' || event.type === 'components') expire();
      if (event.type === 'change' && (event.change.records.has(null) || event.change.settings))
        expire();
    });
  }

  /** Rises whenever a thumbnail drawn before may be out of date. */
  get version(): number {
    return this.#version;
  }

  /** Tells when `version` rises. Returns a function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /** @internal */
  expire(): void {
    this.#version++;
    this.#listeners.emit();
  }

  /** Fits the template's branch into the canvas. False when the branch draws nothing. */
  draw(templateId: string, canvas: HTMLCanvasElement): boolean {
    return this.#fit(new TemplatePicture(this.#host, templateId), canvas);
  }

  /** The same for the branch of any actor of a source, such as `editor.stage`, in a pose. */
  drawActor(source: SceneSource, id: string, canvas: HTMLCanvasElement, pose?: Pose): boolean {
    const posed = new PosedSource(source, (each) => pose?.get(each));
    return this.#fit(new BranchPicture(this.#host, posed, id), canvas);
  }

  #fit(picture: BranchPicture, canvas: HTMLCanvasElement): boolean {
    const { width, height } = canvas;
    const target = canvas.getContext('2d')!;
    const { box } = picture;
    target.clearRect(0, 0, width, height);
    if (box && width && height) {
      const fit = Math.min(width / (box.maxX - box.minX), height / (box.maxY - box.minY));
      // Pixel art keeps even texels at a whole scale. Anything reduced is averaged from a larger picture.
      const detail = fit < 2 ? 4 : 1;
      const scale = fit < 2 ? fit * detail : Math.floor(fit);
      const surface = this.#host.service(ViewTemplates).createSurface({
        width: width * detail,
        height: height * detail,
        x: (width * detail - (box.minX + box.maxX) * scale) / 2,
        y: (height * detail - (box.minY + box.maxY) * scale) / 2,
        scale,
        ratio: detail,
      });
      picture.paint(surface, 1);
      target.imageSmoothingQuality = 'high';
      target.drawImage(surface.element, 0, 0, width, height);
      surface.release();
      this.#host.service(AssetCache).bitmaps.trim();
    }
    picture.destroy();
    return !!box;
  }
}
