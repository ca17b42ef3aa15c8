import { expect, jest, test } from '@jest/globals';
import { LIMITS, runProgram } from './run';

const shell = (line, cleanUp?) => ({ file: 'sh', args: ['-c', line], cleanUp });

test('a large text goes through whole, also to a program that does not read it', async () => {
  const text = 'a line\n'.repeat(100_000);
  expect((await runProgram(shell('cat'), text)).stdout.toString()).toBe(text);
  expect(await runProgram(shell('echo no >&2; exit 4'), text)).toMatchObject({
    exitCode: 4,
    stderr: 'no\n',
    exceeded: undefined,
  });
});

test.each([
  ['seconds', 'exec sleep 100', { seconds: 0.2 }],
  ['seconds', 'sleep 5 & exit 0', { seconds: 0.2 }],
  ['outputBytes', 'yes; yes', { outputBytes: 100_000 }],
])('the limit of %s stops "%s", and cleans up before and after the kill', async (exceeded, line, limits) => {
  const cleanUp = jest.fn();
  expect(await runProgram(shell(line, cleanUp), '', { ...LIMITS, ...limits })).toMatchObject({ exceeded });
  expect(cleanUp).toHaveBeenCalledTimes(2);
});
