import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

/** What each folder of `src` may import. Imports run one way, down from `ui` and `cli`. */
const LAYERS = {
  reasoning: [],
  inference: [],
  storage: [],
  imaging: ['reasoning'],
  language: ['reasoning'],
  setup: ['inference'],
  viewer: ['reasoning', 'imaging'],
  exams: ['reasoning', 'imaging', 'inference', 'language'],
  exchange: ['reasoning', 'imaging', 'inference', 'language', 'exams'],
  cli: ['inference', 'language', 'exchange'],
  ui: ['reasoning', 'imaging', 'language', 'exams', 'exchange', 'storage', 'viewer'],
};

function layerRule([layer, allowed]) {
  const barred = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join('|')})/`, message: `${layer} may not import that layer.` },
    layer !== 'exams' && { regex: 'exams/[^/]+/', message: 'Only an exam knows its own files.' },
    layer === 'reasoning' && { regex: '^[^.]', message: 'reasoning imports no package.' },
    layer !== 'viewer' && {
      regex: '^@cornerstonejs/(core|tools)',
      allowTypeImports: true,
      message: 'Only viewer knows Cornerstone’s rendering and tools.',
    },
  ].filter(Boolean);
  return {
    files: [`src/${layer}/**`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '.cache', 'training'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    files: ['**/*.ts', '**/*.svelte'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  Object.entries(LAYERS).map(layerRule),
);
