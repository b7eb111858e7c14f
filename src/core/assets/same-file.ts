export async function isSameFile(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  const first = new Uint8Array(await a.arrayBuffer());
  const second = new Uint8Array(await b.arrayBuffer());
  return first.every((byte, index) => byte === second[index]);
}

/** A file from disk can no longer be read once it has changed there, and this can. */
export async function copyOf(file: Blob): Promise<Blob> {
  return new Blob([await file.arrayBuffer()], { type: file.type });
}
