import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'test/**', 'e2e/**'];

/** Imports point one way: cli, functions, lib/kube, lib/krm, lib/yaml. */
function layer(files, regex, message) {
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
        { allow: ['^node:(child_process|tty|v8)$', '^(ignore|json-p3|picocolors)$'] },
      ],
    },
  },
  layer(['lib/yaml/**'], '^\\.\\./|^node:', 'lib/yaml knows nothing of the layers above it.'),
  layer(['lib/krm/**'], '/(kube|functions|cli|generated)(/|$)', 'lib/krm builds on lib/yaml alone.'),
  layer(['lib/kube/**'], '/(functions|cli|generated)(/|$)', 'lib/kube builds on lib/krm and lib/yaml alone.'),
  layer(
    ['functions/**'],
    '^node:|^js-yaml|^\\.\\./(?!\\.\\./(lib|generated)/)|/lib/(yaml|krm)/',
    'A function uses lib/kube and the index of lib/krm and lib/yaml: no other function, no I/O and no YAML text.',
  ),
  // For cli/files, the entry after this one takes its place.
  layer(['cli/**'], '^node:(fs|child_process)', 'Only cli/files touches the disk or git.'),
  layer(['cli/files/**'], '/(commands|run|output)/', 'cli/files knows nothing of the rest of cli.'),
  {
    files: ['functions/**', 'lib/kube/**'],
    ignores: TESTS,
    rules: { 'no-restricted-globals': ['error', 'process', 'console', 'Date'] },
  },
);
