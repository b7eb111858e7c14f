import { Unzip, UnzipInflate, unzipSync, zipSync, type Zippable } from 'fflate';
import { assetKey, isInsideFolder } from '../../../core/assets/asset-path.js';
import { checkLimit } from '../../../core/limits.js';
import { ProjectError } from '../../../core/project-error.js';
import { FileError } from './file-error.js';

/** A slice unpacks to at most a thousand times this, which bounds the work before a refusal. */
const SLICE = 32_768;

/** Folders themselves, and what operating systems and tools leave among the files. */
const isSkipped = (name: string): boolean =>
  name.endsWith('/') || /(^|\/)(\.|__MACOSX\/|node_modules\/)/.test(assetKey(name));

/** The size that the zip's directory gives for each file that is wanted. Nothing is unpacked. */
function listSizes(bytes: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  let [count, total] = [0, 0];
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      checkLimit('zipFiles', ++count);
      checkLimit('zipBytes', (total += originalSize));
      if (!isInsideFolder(name)) throw new FileError('zip.outside', { path: name });
      if (!isSkipped(name)) sizes.set(name, originalSize);
      return false;
    },
  });
  return sizes;
}

/** It streams, so that a file is stopped as soon as it outgrows the size that it claimed. */
function unpack(bytes: Uint8Array, sizes: Map<string, number>): Map<string, Blob> {
  const files = new Map<string, Blob>();
  const unzip = new Unzip((entry) => {
    const claimed = sizes.get(entry.name);
    if (claimed === undefined) return;
    sizes.delete(entry.name);
    const parts: Blob[] = [];
    let size = 0;
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      size += chunk.length;
      if (size > claimed) throw new Error(`${entry.name} is larger than it claims.`);
      parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
      if (isLast && size < claimed) throw new Error(`${entry.name} is cut short.`);
      if (isLast) files.set(assetKey(entry.name), new Blob(parts));
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE) {
    unzip.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length);
  }
  if (sizes.size) throw new Error(`${[...sizes.keys()][0]} is missing.`);
  return files;
}

/** A zip's files by path. Rejects with a `ProjectError` when it is damaged or past the limits. */
export async function readZip(zip: Blob): Promise<Map<string, Blob>> {
  checkLimit('zipBytes', zip.size);
  const bytes = new Uint8Array(await zip.arrayBuffer());
  try {
    return unpack(bytes, listSizes(bytes));
  } catch (cause) {
    throw cause instanceof ProjectError ? cause : new FileError('zip.damaged', {}, { cause });
  }
}

/** It refuses what `readZip` would, so that no save gives a file that cannot be opened. */
export async function writeZip(files: ReadonlyMap<string, Blob>): Promise<Blob> {
  checkLimit('zipFiles', files.size);
  checkLimit(
    'zipBytes',
    [...files.values()].reduce((sum, { size }) => sum + size, 0),
  );
  const contents: Zippable = {};
  for (const [path, file] of files) {
    // Images and sounds are packed already.
    const level = path.endsWith('.json') ? 6 : 0;
    contents[path] = [new Uint8Array(await file.arrayBuffer()), { level }];
  }
  return new Blob([zipSync(contents) as Uint8Array<ArrayBuffer>], { type: 'application/zip' });
}
