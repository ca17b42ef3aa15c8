import { describe, expect, test } from '@jest/globals';
import { MANAGED_BY, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';

const POD = object('v1 Pod shop/a');
const FILES = { 'a/pod.yaml': yaml(POD), 'b/pod.yaml': yaml(POD), 'pod.txt': JSON.stringify(POD), list: 'a\nb\n' };
const EVAL = 'truce eval set-managed-by --quiet';

describe('eval without a path refuses manifests', () => {
  test.each([
    ['from a pipe', `cat a/pod.yaml | ${EVAL}`],
    ['from a file', `${EVAL} < a/pod.yaml`],
    ['from a socket', EVAL, yaml(POD)],
    ['in JSON', `cat pod.txt | ${EVAL}`],
    ['from a slow writer', `{ echo ---; sleep 0.25; cat a/pod.yaml; } | ${EVAL}`],
    ['without end', `${EVAL} < <(yes 'kind: Pod')`],
  ])('%s', (_, line, input = '') => {
    const box = new Sandbox(FILES);
    const stderr = expect.stringContaining('[manifests-without-dash]');
    expect(box.run(line, input)).toMatchObject({ status: 2, stdout: '', stderr });
    expect(box.files()).toEqual(FILES);
  });
});

describe('eval edits the current folder', () => {
  test.each([
    ['with an empty pipe', `true | ${EVAL}`],
    ['with stdin closed', `${EVAL} <&-`],
    ['with /dev/null', `${EVAL} < /dev/null`],
    ['with an idle pipe', `mkfifo idle && timeout 20 ${EVAL} 0<> idle`],
    ['with other text without end', `${EVAL} < <(yes)`],
    ['when it is named', `${EVAL} . < a/pod.yaml`],
    ['in a loop over a file', `while read -r d; do (cd $d && ${EVAL}); done < list`],
  ])('%s', (_, line) => {
    const box = new Sandbox(FILES);
    box.must(line);
    for (const file of ['a/pod.yaml', 'b/pod.yaml']) expect(box.read(file)).toContain(MANAGED_BY);
  });

  const onLinux = process.platform === 'linux' ? test : test.skip;
  onLinux.each([
    ['has finished', 'cat list; echo c'],
    ['is still at work', 'cat list; sleep 1; echo c'],
  ])('and leaves other text in a pipe whose writer %s', (_, writer) => {
    const box = new Sandbox(FILES);
    expect(box.must(`{ ${writer}; } | { ${EVAL} && cat; }`).output).toBe('a\nb\nc\n');
  });

  test('and says so if it cannot put that text back', () => {
    expect(new Sandbox(FILES).must('truce eval set-managed-by', 'a\nb\n').output).toContain('[stdin-used-up]');
  });
});
