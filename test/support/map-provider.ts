/** A whole asset provider over files in memory. `texts` reads what it holds. */
export function mapProvider(initial: Record<string, BlobPart> = {}) {
  const files = new Map(Object.entries(initial).map(([path, part]) => [path, new Blob([part])]));
  const provider = {
    resolve: (path: string) => files.get(path) && URL.createObjectURL(files.get(path)!),
    list: () => [...files.keys()],
    write: async (path: string, file: Blob): Promise<unknown> => files.set(path, file),
    remove: async (path: string) => files.delete(path),
    async rename(from: string, to: string) {
      files.set(to, files.get(from)!).delete(from);
    },
  };
  const texts = async () =>
    Object.fromEntries(
      await Promise.all(Array.from(files, async ([path, file]) => [path, await file.text()])),
    );
  return { provider, files, texts };
}
