import { transformSync } from 'esbuild';
import { applyEdits, nodesOf } from './syntax.js';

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

function minifiedParts({ type, tag, quasi }) {
  if (type !== 'TaggedTemplateExpression') return [];
  const css = quasi.quasis.length === 1 ? minifyCss : minifyCssPart;
  const minify = { html: minifyMarkup, svg: minifyMarkup, css }[tag.name];
  if (!minify) return [];
  return quasi.quasis.map(({ start, value: { raw } }) => ({
    start,
    end: start + raw.length,
    text: minify(raw),
  }));
}

/** A Rollup plugin that shrinks Lit's html, svg and css literals without changing what they render. */
export function minifyLit() {
  return {
    name: 'minify-lit',
    transform(code, id) {
      if (id.includes('node_modules')) return null;
      const edits = [...nodesOf(this.parse(code))].flatMap(minifiedParts);
      return { code: applyEdits(code, edits), map: null };
    },
  };
}
