/** The workarounds, on input that the real orchestrators sent. e2e/kpt.test.ts shows what kpt makes of such output. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { createPatch } from 'diff';
import disableStatus from '../../../functions/disable-status';
import generateInventory from '../../../functions/generate-inventory';
import setManagedBy from '../../../functions/set-managed-by';
import { expectGolden } from '../../../test/golden';
import { runText } from '../../../test/objects';

/** Runs a case, and compares what changed with its `expected.diff`. */
function runCase(name, fn) {
  const folder = `testdata/orchestrators/${name}`;
  const input = readFileSync(`${__dirname}/../../../${folder}/input.yaml`, 'utf8');
  const response = runText(fn, input);
  expectGolden(createPatch('ResourceList', input, response.stdout), `${folder}/expected.diff`);
  return response;
}

test('a comment that ends the input still ends the output, after the new item and the results', () => {
  const { stdout, items } = runCase('comment-ends-the-input', generateInventory);
  expect(stdout).toMatch(/nodeName: a\n *# \[END pod\]\n$/);
  expect(items.map(({ kind }) => kind)).toEqual(['Kptfile', 'ResourceGroup', 'Pod']);
});

test.each([
  ['comment-after-new-labels', setManagedBy],
  ['comment-after-earlier-labels', disableStatus],
  ['comment-after-new-annotation', generateInventory],
])('%s is left for kpt to restore', (name, fn) => {
  expect(runCase(name, fn).stdout).not.toContain('# [END namespace]');
});

test("an alias is written out without kpt's annotations", () => {
  const deployment = runCase('anchored-annotations', generateInventory).items.find(({ kind }) => kind === 'Deployment');
  expect(deployment.spec.template.metadata.annotations).toEqual({ team: 'shop' });
});

test('input that selectors have filtered is known for part of a package', () => {
  expect(runCase('selectors', generateInventory).results).toMatchObject([{ tags: { code: 'partial-package' } }]);
});

test.each([
  ['warning-under-kpt', /^$/],
  ['warning-in-a-pipe', /^truce-set-managed-by: warning: pod.yaml: Pod web: .* \[other-manager\]\n$/],
  ['warning-under-kustomize', /^truce-set-managed-by: warning: Pod web: .* \[other-manager\]\n$/],
])('%s reaches the user once', (name, stderr) => {
  expect(runCase(name, setManagedBy)).toMatchObject({
    warnings: [expect.stringContaining('"Helm"')],
    stderr: expect.stringMatching(stderr),
  });
});
