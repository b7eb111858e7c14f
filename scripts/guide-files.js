import { marked } from 'marked';
import { readFileSync } from 'node:fs';

/** The code of a guide by file name, which follows the language in a fence: ```js main.js */
export function guideFiles(guide) {
  const text = readFileSync(new URL(`../docs/guides/${guide}.md`, import.meta.url), 'utf8');
  const fences = marked
    .lexer(text)
    .filter(({ type, lang }) => type === 'code' && lang.includes(' '));
  return Object.fromEntries(fences.map(({ lang, text }) => [lang.split(' ')[1], `${text}\n`]));
}
