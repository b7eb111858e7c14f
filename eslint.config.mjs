import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each layer may import those before it. */
const LAYERS = ['core', 'runtime', 'render', 'tools', 'elements'];

const KONVA = { regex: '^konva($|/)', message: 'Only the render layer imports Konva.' };
const LIT = { regex: '^(@lit|lit($|[/-]))', message: 'Only the elements import Lit.' };

const layerRules = LAYERS.map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          ...LAYERS.slice(index + 1).map((later) => ({
            regex: `^(\\.\\./)+${later}/`,
            message: `The ${layer} layer cannot import the ${later} layer.`,
          })),
          ...(layer === 'render' ? [] : [KONVA]),
          ...(layer === 'elements' ? [] : [LIT]),
        ],
      },
    ],
  },
}));

const browserOnlyGlobals = Object.keys(globals.browser)
  .filter((name) => !(name in globals['shared-node-browser']))
  .concat('navigator', 'localStorage', 'sessionStorage')
  .map((name) => ({ name, message: 'core and runtime also run in Node.' }));

export default [
  { ignores: ['dist/', 'site/', 'test/types/extracted/'] },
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
      ],
    },
  },
  { files: ['src/bundle/index.ts'], rules: { 'no-restricted-syntax': 'off' } },
  ...layerRules,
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
