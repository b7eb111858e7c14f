import { filter, parse } from 'txml/txml';
import type { AssetLibrary } from './asset-library.js';
import { assetKey } from './asset-path.js';

/**
 * The images that the bitmap fonts among `paths` draw from, each with its font. The project names
 * only the font. One that cannot be read has no pages.
 */
export async function fontPages(
  assets: AssetLibrary,
  paths: Iterable<string>,
): Promise<Map<string, string>> {
  const pagesOf = async (font: string): Promise<[string, string][]> => {
    const xml = parse(await (await assets.read(font)).text(), { decodeEntities: true });
    return filter(xml, ({ tagName }) => tagName === 'page')
      .map(({ attributes }) => attributes.file ?? '')
      .filter((file) => file && !file.startsWith('data:'))
      .map((file) => [assetKey(font.replace(/[^/]*$/, '') + file), font]);
  };
  const fonts = [...new Set(paths)].filter((path) => /\.(fnt|xml)$/i.test(path));
  const pages = await Promise.all(fonts.map((font) => pagesOf(font).catch(() => [])));
  return new Map(pages.flat());
}
