export type AssetKind = 'image' | 'sound' | 'font';

export const ENDINGS: Readonly<Record<AssetKind, readonly string[]>> = {
  image: ['.png', '.jpg', '.jpeg', '.webp', '.svg', '.gif', '.avif', '.bmp'],
  sound: ['.mp3', '.wav', '.ogg', '.m4a'],
  font: ['.fnt', '.xml'],
};

export function kindOf(path: string): AssetKind | undefined {
  const ending = /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? '';
  return (Object.keys(ENDINGS) as AssetKind[]).find((kind) => ENDINGS[kind].includes(ending));
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]*$/, '') || 'image';
export const folderOf = (path: string): string => path.replace(/\/?[^/]*$/, '');
