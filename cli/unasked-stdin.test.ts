import { describe, expect, test } from '@jest/globals';
import { MANAGED_BY, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';

const POD = object('v1 Pod shop/a');
const FILES = { 'a/pod.yaml': yaml(POD), 'b/pod.yaml': yaml(POD), 'pod.txt': JSON.stringify(POD), list: 'a\nb\n' };
const EVAL = 'truce eval set-managed-by --quiet';
const onLinux = process.platform === 'linux' ? test : test.skip;

describe('eval without a path refuses manifests', () => {
  test.each([
    ['from a pipe', `cat a/pod.yaml | ${EVAL}`],
    ['from a file', `${EVAL} < a/pod.yaml`],
    ['from a socket', EVAL, yaml(POD)],
    ['in JSON', `cat pod.txt | ${EVAL}`],
    ['from a slow writer', `{ echo ---; sleep 0.25; cat a/pod.yaml; } | ${EVAL}`],
    ['through a script', `cat a/pod.yaml | { ${EVAL}; exit $?; }`],
    ['that start with another key', `{ printf '# a\\n---\\nspec: {}\\n'; cat a/pod.yaml; } | ${EVAL}`],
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

  onLinux.each([
    ['has finished', 'cat list; echo c'],
    ['is still at work', 'cat list; sleep 1; echo c'],
  ])('and leaves other text in a pipe whose writer %s', (_, writer) => {
    const box = new Sandbox(FILES);
    expect(box.must(`{ ${writer}; } | { ${EVAL} && cat; }`).output).toBe('a\nb\nc\n');
  });

  test('and warns if it cannot put that text back', () => {
    expect(new Sandbox(FILES).must(`${EVAL} < <(yes)`).output).toMatch(/warning: .*\[stdin-used-up\]/);
  });
});

const PACKAGE = { ...FILES, Kptfile: yaml(object('kpt.dev/v1 Kptfile shop')) };

describe('render without a path', () => {
  test.each(['', '--quiet', '--staged'])('refuses manifests with "%s"', (option) => {
    const box = new Sandbox(PACKAGE);
    const stderr = expect.stringContaining('[manifests-without-dash]');
    expect(box.run(`git init -q && truce render ${option} < a/pod.yaml`)).toMatchObject({ status: 2, stderr });
  });

  onLinux('refuses them from a pipe', () => {
    expect(new Sandbox(PACKAGE).run('cat a/pod.yaml | truce render').stderr).toContain('[manifests-without-dash]');
  });

  test('ends with an idle pipe', () => {
    expect(new Sandbox(PACKAGE).run('mkfifo idle && timeout 20 truce render 0<> idle').status).toBe(0);
  });
});

describe.each([EVAL, 'truce render >&2'])('%s leaves a script its input', (command) => {
  onLinux('when that is more than a pipe holds', () => {
    const box = new Sandbox(PACKAGE);
    expect(box.must(`seq 30000 | { ${command}; ${command}; cat; }`).stdout).toBe(box.must('seq 30000').stdout);
  });

  onLinux('on a socket', () => {
    expect(new Sandbox(PACKAGE).must(`while read -r x; do echo $x; ${command}; done`, 'a\nb\n').stdout).toBe('a\nb\n');
  });

  onLinux.each(['bash < script', 'cat script | bash'])('in %s, with manifests further down', (line) => {
    const heredoc = 'cat <<END\nkind: Foo\nEND\n';
    const box = new Sandbox({ ...PACKAGE, script: `# Source: here\nset -e\n${heredoc}${command}\n${heredoc}` });
    expect(box.must(line).stdout).toBe('kind: Foo\nkind: Foo\n');
  });
});
