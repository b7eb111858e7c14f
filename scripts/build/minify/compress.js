import { minifySync } from 'oxc-minify';

/** It is a call, so that the minifier neither drops it nor moves code across it. */
export const END_OF_PART = 'END_OF_PART();';

export function compress(code, { sequences, mangleProps } = {}) {
  const { code: small, errors } = minifySync('bundle.js', code, {
    module: true,
    compress: { target: 'es2022', sequences },
    mangleProps,
  });
  if (errors.length) throw new Error(errors[0].message);
  return small;
}

/** A chunk's parts in the given order, minified, with END_OF_PART after each. */
export function compressParts(parts, chunkCode) {
  const exports = chunkCode.slice(chunkCode.lastIndexOf('export {'));
  const marked = [...parts.map(({ code }) => code), exports].join(END_OF_PART);
  return compress(marked, { sequences: false });
}
