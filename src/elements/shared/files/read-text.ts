import { checkLimit } from '../../../core/limits.js';
import { ProjectError } from '../../../core/project-error.js';
import { FileError } from './file-error.js';

/** Keeps a byte order mark, and refuses what is not UTF-8, so that saving gives the same bytes. */
export async function readText(file: Blob): Promise<string> {
  checkLimit('textLength', file.size);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new ProjectError('file.binary', {}, { cause });
  }
}

export function checkResponse({ ok, status, url }: Response): void {
  if (!ok) throw new FileError('load.http', { status, url });
}

export interface FetchedFile {
  readonly text: string;
  readonly etag: string | undefined;
}

/** `progress` hears the fraction that has arrived, when the server says how much there is. */
export async function fetchFile(
  url: string,
  init: RequestInit,
  progress?: (fraction: number) => void,
): Promise<FetchedFile> {
  let etag: string | undefined;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined;
  try {
    // A stale copy from the cache would later be saved over the newer file.
    const response = await fetch(url, { ...init, cache: 'no-cache' });
    reader = response.body?.getReader();
    checkResponse(response);
    etag = response.headers.get('etag') ?? undefined;
    const total = Number(response.headers.get('content-length'));
    checkLimit('textLength', total);
    for (let size = 0, chunk; (chunk = (await reader?.read())?.value);) {
      checkLimit('textLength', (size += chunk.length));
      chunks.push(chunk);
      if (size <= total) progress?.(size / total);
    }
  } catch (cause) {
    reader?.cancel().catch(() => {});
    throw cause instanceof ProjectError ? cause : new FileError('load.network', { url }, { cause });
  }
  return { text: await readText(new Blob(chunks)), etag };
}
