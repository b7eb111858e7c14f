import { Decompress as Unzstd } from 'fzstd';
import { ProjectError } from '../../../core/index.js';
import { refusal } from './messages.js';

export const COMPRESSIONS = ['none', 'zlib', 'gzip', 'zstd'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

type Bytes = Uint8Array<ArrayBuffer>;

/** Deflate packs at most 1,032 to 1, so this bounds what one step can unpack. */
const STEP = 16_384;
/** The window above which zstd's own decoder refuses too: 2 to this power. */
const ZSTD_WINDOW_LOG = 27;

export function fromBase64(text: string): Bytes {
  let binary: string;
  try {
    binary = atob(text);
  } catch (cause) {
    throw refusal('tiled.read.base64', {}, cause);
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** The platform's streams check the checksum, which fflate does not. */
async function inflate(packed: Bytes, take: (part: Uint8Array) => void): Promise<void> {
  let at = 0;
  const steps = new ReadableStream<BufferSource>({
    pull: (stream) =>
      at < packed.length ? stream.enqueue(packed.subarray(at, (at += STEP))) : stream.close(),
  });
  // Tiled reads either kind under either name.
  const format = packed[0] === 0x1f ? 'gzip' : 'deflate';
  await steps
    .pipeThrough<Uint8Array>(new DecompressionStream(format))
    .pipeTo(new WritableStream({ write: take }));
}

/** fzstd allocates whatever window a frame asks for, and moves all of it for each block. */
function asksForHugeWindow(packed: Bytes): boolean {
  const [flags = 0, window = 0] = packed.subarray(4, 6);
  if (!(flags & 0x20)) return 10 + (window >> 3) > ZSTD_WINDOW_LOG;
  // The window is then the content, whose size follows in 1, 2, 4 or 8 bytes.
  const size = packed.subarray(5, 5 + 2 ** (flags >> 6));
  return size.reduceRight((sum, byte) => sum * 256 + byte, 0) > 2 ** ZSTD_WINDOW_LOG;
}

/** Unpacks four bytes for each of `cells`, and stops as soon as there are more. */
export async function unpack(
  packed: Bytes,
  compression: Compression,
  cells: number,
): Promise<Bytes> {
  if (compression === 'none') return packed;
  const bomb = (): ProjectError =>
    refusal('tiled.read.bomb', { expected: cells.toLocaleString('en') });
  const bytes = new Uint8Array(cells * 4);
  let length = 0;
  const take = (part: Uint8Array): void => {
    if (length + part.length > bytes.length) throw bomb();
    bytes.set(part, length);
    length += part.length;
  };
  try {
    if (compression !== 'zstd') await inflate(packed, take);
    else if (asksForHugeWindow(packed)) throw bomb();
    else new Unzstd(take).push(packed, true);
  } catch (cause) {
    if (cause instanceof ProjectError) throw cause;
    throw refusal('tiled.read.compressed', { compression }, cause);
  }
  return bytes.subarray(0, length);
}
