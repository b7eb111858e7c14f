import type { AssetLibrary } from '../../core/assets/asset-library.js';
import { fingerprint } from '../../core/fingerprint.js';
import { limits } from '../../core/limits.js';
import { ProjectError } from '../../core/project-error.js';

/** An image, with what it takes to tell later whether its file has changed. */
interface LoadedImage {
  readonly image: HTMLImageElement;
  /** As the library gave it. */
  readonly url: string;
  /** The fingerprint of its bytes, from its first recheck on. */
  readonly version?: string;
}

function isForeign(url: string): boolean {
  const { protocol, origin } = new URL(url, document.baseURI);
  return protocol.startsWith('http') && origin !== self.origin;
}

/** Whether it draws but cannot be read back. */
export function isOpaque(image: HTMLImageElement): boolean {
  return !image.crossOrigin && isForeign(image.src);
}

function requestImage(
  url: string,
  crossOrigin: string | null,
): Promise<HTMLImageElement | undefined> {
  const image = new Image();
  image.crossOrigin = crossOrigin;
  return new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = url;
  });
}

async function tryImage(assets: AssetLibrary, url: string): Promise<HTMLImageElement | undefined> {
  if (assets.crossOrigin || !isForeign(url)) return requestImage(url, assets.crossOrigin ?? null);
  // With CORS the picture can be exported. Without, the image still draws.
  return (await requestImage(url, 'anonymous')) ?? requestImage(url, null);
}

export function checkSize(path: string, image: HTMLImageElement | undefined): HTMLImageElement {
  if (!image?.width || !image.height) throw new ProjectError('asset.damaged', { path });
  if (Math.max(image.width, image.height) > limits.imageSide) {
    const limit = limits.imageSide.toLocaleString('en');
    throw new ProjectError('render.tooLarge', { path, limit });
  }
  return image;
}

/** A page keeps an image for as long as it shows it, so new bytes need a new address. */
async function showVersion(
  assets: AssetLibrary,
  url: string,
  version: string,
  bytes: Blob,
): Promise<HTMLImageElement | undefined> {
  // A query may be a signature, which nothing can be added to. Any other suits every CSP.
  if (!/^(blob|data):|[?#]/.test(url)) return tryImage(assets, `${url}?v=${version}`);
  const address = URL.createObjectURL(bytes);
  return requestImage(address, null).finally(() => URL.revokeObjectURL(address));
}

/** Unlike an `<img>`, a request tells its status, gets past the cache and renews a signed URL. */
async function fetchImage(
  assets: AssetLibrary,
  path: string,
  url: string,
  shown?: LoadedImage,
): Promise<LoadedImage> {
  const answer = await assets.fetch(path, { cache: 'no-cache' }, url);
  const bytes = await answer.response.blob();
  const version = fingerprint(new TextDecoder('latin1').decode(await bytes.arrayBuffer()));
  if (version === shown?.version) return shown;
  const image = await showVersion(assets, answer.url, version, bytes);
  return { image: checkSize(path, image), url: answer.url, version };
}

/** Gives `shown` itself back while the file is the same. Rejects with a `ProjectError`. */
async function loadImage(
  assets: AssetLibrary,
  path: string,
  shown?: LoadedImage,
): Promise<LoadedImage> {
  const url = await assets.url(path);
  const isFixed = /^(blob|data):/.test(url);
  if (shown?.url === url && (isFixed || isOpaque(shown.image))) return shown;
  const isRecheck = shown && !isFixed && !isOpaque(shown.image);
  if (isRecheck) {
    try {
      return await fetchImage(assets, path, url, shown);
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      // Being offline says nothing about the file.
      if (shown.url === url) return shown;
    }
  }
  const image = await tryImage(assets, url);
  if (image || isFixed) return { image: checkSize(path, image), url };
  return fetchImage(assets, path, url).catch(async (error: unknown) => {
    // A server without CORS hides why it refused, and the URL may still have expired.
    const renewed = isUnreachable(error) ? await assets.url(path, url) : url;
    const retried = renewed !== url && (await tryImage(assets, renewed));
    if (!retried) throw error;
    return { image: checkSize(path, retried), url: renewed };
  });
}

export function isUnreachable(error: unknown): boolean {
  return error instanceof ProjectError && error.key === 'asset.unreadable';
}

/** Returns a function that loads the image, and gives the same one again until its file changes. */
export function imageLoader(assets: AssetLibrary, path: string): () => Promise<HTMLImageElement> {
  // It outlasts a failure, since the page may still hold the old image when the file comes back.
  let shown: LoadedImage | undefined;
  return async () => {
    shown = await loadImage(assets, path, shown);
    return shown.image;
  };
}
