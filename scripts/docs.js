import { marked } from 'marked';
import { readdirSync, readFileSync } from 'node:fs';

/** The paths of the pages that users read. */
export function docPages() {
  const pages = readdirSync('docs', { recursive: true }).filter((name) => name.endsWith('.md'));
  return ['README.md', ...pages.map((name) => `docs/${name.replaceAll('\\', '/')}`)];
}

/** A page's fenced code. A file name may follow the language: ```js main.js */
export function codeBlocks(markdown) {
  const blocks = [];
  let line = 1;
  for (const { type, lang = '', text, raw } of marked.lexer(markdown)) {
    const [language, file] = lang.split(' ');
    if (type === 'code') blocks.push({ language, file, code: `${text}\n`, line: line + 1 });
    line += raw.split('\n').length - 1;
  }
  return blocks;
}

/** The code of a guide by file name. */
export function guideFiles(guide) {
  const blocks = codeBlocks(readFileSync(`docs/guides/${guide}.md`, 'utf8'));
  return Object.fromEntries(blocks.filter((it) => it.file).map((it) => [it.file, it.code]));
}
