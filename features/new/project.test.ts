import { expect, test } from '@jest/globals';
import { Sandbox } from '../../test/sandbox';
import { codeOf, wordsOf } from '../../test/messages';

test('a project has its name everywhere, and a copy of the library', () => {
  const box = new Sandbox();
  expect(box.must('truce new tools/min-replicas').stdout).toContain('cd tools/min-replicas');
  const files = Object.entries(box.files()).map(([path, text]) => [path.replace('tools/min-replicas/', ''), text]);
  expect(files.map(([path]) => path).filter((path) => !path.startsWith('vendor/'))).toEqual([
    '.gitignore',
    'Dockerfile',
    'README.md',
    'example/Kptfile',
    'example/web.yaml',
    'package.json',
    'src/function.test.ts',
    'src/function.ts',
    'src/main.ts',
    'tsconfig.json',
  ]);
  expect(files.filter(([, text]) => text.includes('my-function'))).toEqual([]);
  expect(
    box.must('cd tools/min-replicas/vendor/krm-truce && node -p "typeof require(\'krm-truce/sdk\').main"').stdout,
  ).toBe('function\n');
});

test.each([
  ['', 'new-usage'],
  ['a b', 'new-usage'],
  ['MinReplicas', 'invalid-function-name'],
  ['truce-mine', 'invalid-function-name'],
  ['used', 'folder-in-use'],
  ['file', 'folder-in-use'],
])('"truce new %s" is refused, and writes nothing', (words, name) => {
  const files = { file: 'mine', 'used/README.md': 'mine' };
  const box = new Sandbox(files);
  const { status, stderr } = box.run(`truce new ${words}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`[${codeOf(name)}]`)]);
  expect(stderr).toContain(wordsOf(name));
  expect(box.files()).toEqual(files);
});
