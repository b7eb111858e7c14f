import { fileOpen } from 'browser-fs-access';

export const MAP_ENDINGS = ['.tmx', '.tmj', '.json', '.xml'];
const LINKED_ENDINGS = [
  '.tsx',
  '.tsj',
  '.tx',
  '.tj',
  '.png',
  '.jpg',
  '.jpeg',
  '.gif',
  '.bmp',
  '.webp',
];

/** Tilesets and projects are JSON too. Only a map has a `tilewidth` and `layers`, and no scenes. */
export async function isMap(file: File): Promise<boolean> {
  if (/\.tm[xj]$/i.test(file.name)) return true;
  if (!/\.(json|xml)$/i.test(file.name)) return false;
  // The zero bytes of UTF-16 go, which leaves its ASCII.
  const text = (await file.text()).replaceAll('\0', '');
  const has = (key: string): boolean => new RegExp(`"${key}"\\s*:`).test(text);
  if (/\.xml$/i.test(file.name)) return /<map\s[^>]*tilewidth/.test(text);
  return has('tilewidth') && has('layers') && !has('startSceneId');
}

/** Call it from a click. Rejects with an `AbortError` when the user cancels. */
export function chooseFiles(): Promise<File[]> {
  return fileOpen({ extensions: [...MAP_ENDINGS, ...LINKED_ENDINGS], multiple: true });
}
