import { transformSync } from 'esbuild';

/** A line break and its indentation render as one space, and as none before a tag's end. */
const minifyMarkup = (text) => text.replace(/\s*\n\s*>/g, '>').replace(/\s*\n\s*/g, ' ');

/** A stylesheet with expressions in it cannot be parsed, so it loses only layout and comments. */
const minifyCssPart = (text) =>
  text
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/([{};,])\s*\n\s*/g, '$1')
    .replace(/\s*\n\s*/g, ' ');

function minifyCss(text) {
  if (text.includes('\\')) return minifyCssPart(text);
  const { code, warnings } = transformSync(text, { loader: 'css', minify: true });
  return warnings.length || code.includes('\\') ? minifyCssPart(text) : code.trim();
}

function* literalParts(node) {
  if (node.type === 'TaggedTemplateExpression') {
    const { quasis } = node.quasi;
    const css = quasis.length === 1 ? minifyCss : minifyCssPart;
    const minify = { html: minifyMarkup, svg: minifyMarkup, css }[node.tag.name];
    if (minify) for (const part of quasis) yield { start: part.start, raw: part.value.raw, minify };
  }
  for (const child of Object.values(node)) {
    if (child && typeof child === 'object') yield* literalParts(child);
  }
}

/** A Rollup plugin that shrinks Lit's html, svg and css literals without changing what they render. */
export function minifyLit() {
  return {
    name: 'minify-lit',
    transform(code, id) {
      if (id.includes('node_modules')) return null;
      const parts = [...literalParts(this.parse(code))].sort((a, b) => b.start - a.start);
      for (const { start, raw, minify } of parts) {
        code = code.slice(0, start) + minify(raw) + code.slice(start + raw.length);
      }
      return { code, map: null };
    },
  };
}
