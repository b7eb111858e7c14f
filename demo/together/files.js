import { AssetUses } from 'scene-elements';

/**
 * Keeps the files that people add in the shared document, so that everyone sees them. That suits a few
 * small images, since all who join download every one. Returns a function that ends it.
 */
export function shareFiles(editor, doc) {
  const files = doc.getMap('files');
  const urls = new Map();
  const follow = ({ keysChanged }) => {
    for (const path of keysChanged) {
      URL.revokeObjectURL(urls.get(path));
      urls.delete(path);
    }
    editor.assets.touch([...keysChanged]);
  };
  files.observe(follow);
  editor.assets.provider = {
    resolve(path) {
      if (files.has(path) && !urls.has(path)) {
        urls.set(path, URL.createObjectURL(new Blob([files.get(path)])));
      }
      return urls.get(path);
    },
    // The game's own files are in a folder, which cannot be listed.
    list: () => [...new Set([...files.keys(), ...editor.service(AssetUses).paths])],
    write: async (path, file) => files.set(path, new Uint8Array(await file.arrayBuffer())),
  };
  return () => {
    files.unobserve(follow);
    editor.assets.provider = {};
  };
}
