import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'test/**', 'e2e/**'];

/** The direction of imports is in .dependency-cruiser.mjs. */
function forbid(files, regex, message) {
  return { files, ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] } };
}

export default defineConfig(
  { ignores: ['dist', 'generated', '.tools'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['**/*.ts'],
    ignores: TESTS,
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // These are slow to load and seldom needed, so they are required where they are used.
      '@typescript-eslint/no-require-imports': [
        'error',
        { allow: ['^node:(child_process|tty|v8|zlib)$', '^(ajv|ignore|json-p3|picocolors)$'] },
      ],
    },
  },
  {
    // An author names an object's type at the call, and a function without messages has an empty table.
    files: ['types/**'],
    rules: {
      '@typescript-eslint/no-unnecessary-type-parameters': 'off',
      '@typescript-eslint/no-generated-empty-object-type': 'off',
    },
  },
  forbid(['lib/yaml/**'], '^node:', 'lib/yaml works on text alone.'),
  forbid(
    ['functions/**'],
    '^node:|^js-yaml|/lib/(yaml|krm)/',
    'A function uses the index of lib/krm and lib/yaml: no I/O and no YAML text.',
  ),
  {
    files: ['functions/**', 'lib/appliers/**', 'lib/kube/**'],
    ignores: TESTS,
    rules: { 'no-restricted-globals': ['error', 'process', 'console', 'Date'] },
  },
);
