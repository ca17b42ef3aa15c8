import { describe, expect, test } from '@jest/globals';
import { kptfile, MANAGED_BY, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';

const POD = yaml(object('v1 Pod shop/a'));
const KPTFILE = yaml(kptfile('shop', ['set-managed-by']));
/** "café" in Latin-1, as bash spells it. */
const CAFE = "$'caf\\xe9'";

function twoPackages(setUp) {
  const box = new Sandbox({ 'one/Kptfile': KPTFILE, 'one/a.yaml': POD, 'two/Kptfile': KPTFILE });
  box.write({ 'two/a.yaml': yaml(object('v1 Pod shop/b')) }).must(setUp);
  return box;
}
const labelledIn = (box) => ['one', 'two'].filter((folder) => box.read(`${folder}/a.yaml`).includes(MANAGED_BY));

describe('a name that is not UTF-8', () => {
  const WARNING = /^caf\uFFFD: warning: .*\[name-passed-over\]\n$/;

  test.each([
    ['truce render', ['one', 'two']],
    ['git init -q && git add . && truce render --staged', ['one', 'two']],
    ['truce eval set-managed-by', ['one', 'two']],
    ['truce audit', []],
  ])('outside packages is a warning for %s', (line, labelled) => {
    const box = twoPackages(`cp -r one ${CAFE}`);
    expect(box.run(line)).toMatchObject({ status: 0, stderr: expect.stringMatching(WARNING) });
    expect(labelledIn(box)).toEqual(labelled);
  });

  test.each([
    ['a folder', `mkdir one/${CAFE}`],
    ['a manifest', `cp one/a.yaml one/${CAFE}.yaml`],
  ])('of %s fails its package alone, unless .krmignore ignores it', (_, setUp) => {
    const box = twoPackages(setUp);
    expect(box.run('truce render')).toMatchObject({ status: 2, stderr: expect.stringContaining('[name-not-utf8]') });
    expect(labelledIn(box)).toEqual(['two']);
    expect(box.write({ 'one/.krmignore': 'caf*\n' }).must('truce render').stderr).toBe('');
  });

  test('on the command line is an error that says so', () => {
    expect(twoPackages(`mkdir ${CAFE}`).run(`truce render ${CAFE}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('[name-not-utf8]'),
    });
  });

  test('goes unmentioned where nothing would be read', () => {
    const box = twoPackages(`git init -q && echo 'caf*/' > .gitignore && mkdir ${CAFE} && touch one/${CAFE}.txt`);
    expect(box.must('truce render').stderr).toBe('');
  });
});

test('a name with a real replacement character is read', () => {
  const box = twoPackages('mv one caf\uFFFD');
  expect(box.must('truce render').stdout).toContain('updated caf\uFFFD/a.yaml');
});
