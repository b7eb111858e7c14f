/** A Rollup plugin that replaces text in a dependency's file, and fails the build if it is gone. */
export function patch(file, text, replacement) {
  return {
    name: 'patch',
    transform(code, id) {
      if (!id.replaceAll('\\', '/').endsWith(`/${file}`)) return null;
      if (!code.includes(text)) this.error(`${file} no longer has ${text}`);
      return { code: code.replace(text, replacement), map: null };
    },
  };
}
