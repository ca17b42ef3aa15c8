import { expect, test } from '@jest/globals';
import { object } from '../../test/objects';
import { packageFiles } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';

const pods = (...names) => names.map((name) => object(`v1 Pod shop/${name}`));

test('a copied package is one conflict, which counts the objects', () => {
  const box = new Sandbox(packageFiles('a', pods('x', 'y', 'z')));
  const { status, stdout, stderr } = box.run('truce render >/dev/null && cp -r a b && truce audit');
  expect({ status, stdout }).toEqual({ status: 1, stdout: '2 packages: 1 conflict.\n' });
  expect(stderr).toMatch(
    /^b\/resourcegroup.yaml:1: error: this package .* share the inventory shop\/a and 3 other objects\. .*\n$/,
  );
});

test('each pair of packages is reported by itself', () => {
  const box = new Sandbox({
    ...packageFiles('a', pods('x')),
    ...packageFiles('b', pods('x', 'y')),
    ...packageFiles('c', pods('x', 'y')),
  });
  const { findings, summary } = JSON.parse(box.run('truce audit --format json').stdout);
  expect(findings.map(({ message }) => message.split('. ')[0])).toEqual([
    'this package and the one at a/objects.yaml:1 share Pod shop/x',
    'this package and the one at a/objects.yaml:1 share Pod shop/x',
    'this package and the one at b/objects.yaml:1 share Pod shop/x and 1 other object',
  ]);
  expect(summary).toBe('3 packages: 3 conflicts.');
});

test('finding no package is said, and is no failure', () => {
  expect(new Sandbox({ 'a.txt': '' }).must('truce audit').stdout).toContain('so nothing was checked.');
});
