import type { Draft } from './draft.js';

/** A draft as JSON, where each file is a `data:` URL in base 64. */
type DraftJson = Omit<Draft, 'files'> & { files?: [path: string, url: string][] };

const encoded = new WeakMap<Blob, string | undefined>();

/** Starts reading a file, so that `draftToText` has it at hand when the page is closing. */
export function encodeFile(file: Blob): void {
  if (encoded.has(file)) return;
  encoded.set(file, undefined);
  const reader = new FileReader();
  reader.onload = () => encoded.set(file, reader.result as string);
  reader.readAsDataURL(file);
}

function decodeFile(url: string): Blob {
  const [, type, digits = ''] = /^data:([^;,]*)[^,]*,?(.*)/.exec(url)!;
  const file = new Blob([Uint8Array.from(atob(digits), (char) => char.charCodeAt(0))], { type });
  encoded.set(file, url);
  return file;
}

export function draftToText(draft: Draft): string {
  const files = draft.files?.flatMap(([path, file]) => {
    const url = encoded.get(file);
    return url ? [[path, url]] : [];
  });
  return JSON.stringify({ ...draft, files });
}

export function draftFromText(text: string): Draft {
  const draft = JSON.parse(text) as DraftJson;
  const files = draft.version === 2 ? draft.files : undefined;
  return { ...draft, files: files?.map(([path, url]) => [path, decodeFile(url)]) };
}
