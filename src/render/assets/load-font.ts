import type { AssetLibrary } from '../../core/assets/asset-library.js';
import { ProjectError } from '../../core/project-error.js';
import { platform } from '../platform.js';
import { readFont, type BitmapFont } from './bitmap-font.js';
import { isUnreachable } from './load-image.js';

/** Returns a function that loads the font, and gives the same one again until its files change. */
export function fontLoader(assets: AssetLibrary, path: string): () => Promise<BitmapFont> {
  const folder = path.replace(/[^\\/]*$/, '');
  const pageLoaders = new Map<string, () => Promise<HTMLImageElement>>();
  let shown: { font: BitmapFont; text: string; pages: HTMLImageElement[] } | undefined;

  async function loadText(): Promise<string> {
    try {
      return await platform.readText(assets, path);
    } catch (error) {
      // Being offline says nothing about the file.
      if (shown && isUnreachable(error)) return shown.text;
      throw error;
    }
  }

  async function loadPage(file: string): Promise<HTMLImageElement> {
    const pagePath = file.startsWith('data:') ? file : folder + file;
    if (!pageLoaders.has(file)) pageLoaders.set(file, platform.imageLoader(assets, pagePath));
    const page = await pageLoaders.get(file)!();
    // Glyphs are read back, so a page that forbids it must fail now and not while drawing.
    if (platform.isOpaque(page)) throw new ProjectError('asset.unreadable', { path: pagePath });
    return page;
  }

  return async () => {
    const text = await loadText();
    const pages: HTMLImageElement[] = [];
    const font = await readFont(text, async (file) => {
      pages.push(await loadPage(file));
      return pages.at(-1)!;
    });
    if (!font) throw new ProjectError('render.notFont', { path });
    const before = shown;
    if (before?.text === text && pages.every((page, index) => page === before.pages[index])) {
      return before.font;
    }
    shown = { font, text, pages };
    return font;
  };
}
