import js from '@eslint/js';
import globals from 'globals';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import typescript from 'typescript-eslint';

/** Each layer may import those before it. */
const LAYERS = ['core', 'runtime', 'render', 'tools', 'elements', 'extensions', 'node', 'cli'];

/** Packages that only some layers may import. */
const PACKAGES = [
  { name: 'Konva', regex: '^konva($|/)', layers: ['render'] },
  { name: 'Lit', regex: '^(@lit|lit($|[/-]))', layers: ['elements', 'extensions'] },
  { name: 'The native canvas', regex: '^@napi-rs/', layers: ['node'] },
  { name: "Node's modules", regex: '^node:', layers: ['node', 'cli'] },
];

/** The way up from any file to the folder above it that the rest of a pattern starts in. */
const UP = '^(\\.\\./)+';

function forbiddenInLayer(layer) {
  const later = LAYERS.slice(LAYERS.indexOf(layer) + 1).map((name) => ({
    // Core has an `extensions` folder too. It holds files, where the layer holds folders.
    regex: name === 'extensions' ? `${UP}${name}/[^/]+/` : `${UP}${name}/`,
    message: `The ${layer} layer cannot import the ${name} layer.`,
  }));
  const packages = PACKAGES.filter(({ layers }) => !layers.includes(layer)).map((it) => ({
    regex: it.regex,
    message: `Only ${it.layers.join(' and ')} may import ${it.name}.`,
  }));
  const everything = {
    regex: `${UP}classes\\.js$|^scene-elements($|/)`,
    message: 'That entry holds later layers. Import the module itself.',
  };
  return [...later, ...packages, ...(['extensions', 'cli'].includes(layer) ? [] : [everything])];
}

const forbid = (files, patterns) => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

function foldersOf(layer) {
  const path = join(import.meta.dirname, 'src', layer);
  const entries = existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/** No folder of the layer imports another, except the `common` ones. */
function siblingRules(layer, common = []) {
  const folders = foldersOf(layer);
  return folders.map((folder) => {
    const siblings = folders.filter((name) => name !== folder && !common.includes(name));
    return forbid(`src/${layer}/${folder}/**`, [
      ...forbiddenInLayer(layer),
      ...siblings.map((name) => ({
        // An extension's `model` is a public entry of its own.
        regex: `${UP}(${layer}/)?${name}/(?!model/index\\.js$)`,
        message: `${layer}/${folder} cannot import its sibling ${name}.`,
      })),
    ]);
  });
}

const importRules = [
  ...LAYERS.map((layer) => forbid(`src/${layer}/**`, forbiddenInLayer(layer))),
  ...siblingRules('elements', ['shared', 'strings']),
  ...siblingRules('extensions'),
];

const browserOnlyGlobals = Object.keys(globals.browser)
  .filter((name) => !(name in globals['shared-node-browser']))
  .concat('navigator', 'localStorage', 'sessionStorage')
  .map((name) => ({ name, message: 'core and runtime also run in Node.' }));

export default [
  { ignores: ['dist/', 'site/', '.together/', 'test/types/extracted/'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-syntax': [
        'error',
        { selector: 'ExportAllDeclaration', message: 'Name each export.' },
        {
          selector: 'CallExpression[callee.name="String"] > Identifier[name=/^(error|cause)$/]',
          message: 'String throws on some thrown values. Use causeText or describeCause.',
        },
      ],
    },
  },
  { files: ['src/bundle/index.ts'], rules: { 'no-restricted-syntax': 'off' } },
  ...importRules,
  {
    files: ['src/core/**', 'src/runtime/**'],
    rules: { 'no-restricted-globals': ['error', ...browserOnlyGlobals] },
  },
  {
    files: ['test/**'],
    // Chai asserts through getters, and tests pass wrong types on purpose.
    rules: {
      '@typescript-eslint/no-unused-expressions': 'off',
      '@typescript-eslint/no-explicit-any': 'off',
    },
  },
];
