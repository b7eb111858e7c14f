import { filter, parse } from 'txml/txml';
import { limits } from '../../core/index.js';
import { stemOf } from './kinds.js';
import { refusal } from './strings.js';

const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47];

interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Png extends Size {
  readonly file: File;
}

/** A drawing with no size of its own is as large as its view box, and not as the browser guesses. */
function viewBoxSize(svg: string): Size | undefined {
  const [root] = filter(parse(svg), ({ tagName }) => tagName === 'svg');
  const { width, height, viewBox } = root?.attributes ?? {};
  if ([width, height].some((length) => length && !length.includes('%'))) return undefined;
  const [, , across = 0, down = 0] = (viewBox ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  return across > 0 && down > 0 ? { width: Math.ceil(across), height: Math.ceil(down) } : undefined;
}

/** An `<img>` turns a photo the right way up, and lets an SVG run and fetch nothing. */
async function decode(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  const url = URL.createObjectURL(file);
  await new Promise((resolve, reject) => {
    Object.assign(image, { onload: resolve, onerror: reject, src: url });
  }).finally(() => URL.revokeObjectURL(url));
  return image;
}

function encode(image: HTMLImageElement, { width, height }: Size): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob({ type: 'image/png' });
}

/** dacha loads only files that are PNG and end in `.png`. One that is PNG already keeps its bytes. */
export async function toPng(file: File): Promise<Png> {
  const { name } = file;
  const unreadable = (): never => {
    throw refusal('art.notImage', { name });
  };
  const start = new Uint8Array(await file.slice(0, PNG_SIGNATURE.length).arrayBuffer());
  const isPng = PNG_SIGNATURE.every((byte, index) => byte === start[index]);
  const isSvg = !isPng && (file.type === 'image/svg+xml' || /\.svg$/i.test(name));
  const image = await decode(isSvg ? new Blob([file], { type: 'image/svg+xml' }) : file).catch(
    unreadable,
  );
  const { width, height } = (isSvg && viewBoxSize(await file.text())) || image;
  if (Math.max(width, height) > limits.imageSide) {
    throw refusal('art.tooLarge', { name, limit: limits.imageSide.toLocaleString('en') });
  }
  const content = isPng ? file : await encode(image, { width, height }).catch(unreadable);
  return { file: new File([content], `${stemOf(name)}.png`, { type: 'image/png' }), width, height };
}
