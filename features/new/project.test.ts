import { expect, test } from '@jest/globals';
import { Sandbox } from '../../test/sandbox';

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
  ['', 'usage'],
  ['a b', 'usage'],
  ['MinReplicas', 'usage'],
  ['truce-mine', 'usage'],
  ['used', 'folder-in-use'],
  ['file', 'folder-in-use'],
])('"truce new %s" is refused, and writes nothing', (words, code) => {
  const files = { file: 'mine', 'used/README.md': 'mine' };
  const box = new Sandbox(files);
  expect(box.run(`truce new ${words}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(`[${code}]`) });
  expect(box.files()).toEqual(files);
});
