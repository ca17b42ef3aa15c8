import { describe, expect, test } from '@jest/globals';
import { anchor, configMap, externalRoot, namespace, plainCopy, settle } from '../../test/namespace-trees';
import { inFile, kptfile, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';

const depths = (byAncestor) =>
  Object.fromEntries(
    Object.entries(byAncestor).map(([name, depth]) => [`${name}.tree.hnc.x-k8s.io/depth`, `${depth}`]),
  );

describe('an externally managed root', () => {
  const OUTER = depths({ folder: 1, org: 2 });
  const BELOW = [namespace('a', 'p'), namespace('a1', 'a')];
  const TREE = [externalRoot('p', OUTER), ...BELOW];

  test('keeps its depth labels, and hands them down with the distance added', () => {
    const { metadataOf } = settle(TREE, { treeLabels: 'true' });
    expect(metadataOf('p').labels).toEqual(depths({ p: 0, folder: 1, org: 2 }));
    expect(metadataOf('a1').labels).toEqual(depths({ a1: 0, a: 1, p: 2, folder: 3, org: 4 }));
  });

  test('takes a label that it loses from its descendants too', () => {
    const [, ...below] = settle(TREE, { treeLabels: 'true' }).items;
    const { metadataOf } = settle([externalRoot('p', depths({ org: 1 })), ...below], { treeLabels: 'true' });
    expect(metadataOf('a').labels).toEqual(depths({ a: 0, p: 1, org: 2 }));
  });

  test.each([
    ['that HNC manages', [externalRoot('p', OUTER, 'hnc.x-k8s.io')], { a: 0, p: 1 }],
    ['that has a parent', [externalRoot('p', OUTER), namespace('top'), anchor('top/p')], { a: 0, p: 1, top: 2 }],
  ])('is not a Namespace %s', (_, above, expected) => {
    expect(settle([...above, ...BELOW], { treeLabels: 'true' }).metadataOf('a').labels).toEqual(depths(expected));
  });

  test.each([
    [{ treeSelect: 'org' }, ['a', 'a1']],
    [{ select: 'org.tree.hnc.x-k8s.io/depth=4' }, ['a1']],
    [{ treeSelect: '!folder' }, []],
  ])('lets %j reach %j without treeLabels', (exceptions, reached) => {
    const { items, copies } = settle([...TREE, configMap('p/x', exceptions)], { types: 'ConfigMap' });
    expect(copies.map(({ metadata }) => metadata.namespace)).toEqual(reached);
    expect(items.slice(0, TREE.length)).toEqual(TREE);
  });

  test.each(['!folder', '!a'])('deletes a copy that treeSelect %s rules out, and names it', (treeSelect) => {
    const items = [...TREE, configMap('p/x', { treeSelect }), plainCopy(configMap('p/x'), 'a')];
    expect(settle(items, { types: 'ConfigMap' })).toMatchObject({
      copies: [],
      codes: [],
      infos: [expect.stringContaining('This run deleted ConfigMap a/x.')],
    });
  });

  test("leaves a copy that it rules out, once that is made the user's own", () => {
    const items = [...TREE, configMap('p/x', { treeSelect: '!folder' }), configMap('a/x', { none: 'true' })];
    expect(settle(items, { types: 'ConfigMap' })).toMatchObject({ items, codes: [] });
  });
});

describe("in Config Sync's hierarchical format", () => {
  const REPO = object('configmanagement.gke.io/v1 Repo repo');
  const NAMESPACES = [
    inFile('namespaces/p/ns.yaml', namespace('p')),
    inFile('namespaces/a/ns.yaml', namespace('a', 'p')),
  ];

  test('treeLabels is one warning, and only there', () => {
    const repository = [inFile('system/repo.yaml', REPO), ...NAMESPACES];
    expect(settle(repository, { treeLabels: 'true' }).codes).toEqual(['tree-labels-refused']);
    expect(settle(repository).codes).toEqual([]);
    expect(settle(NAMESPACES, { treeLabels: 'true' }).codes).toEqual([]);
  });

  test('truce sees the Repo from a package inside the repository', () => {
    const box = new Sandbox({
      'system/repo.yaml': yaml(REPO),
      'namespaces/p/Kptfile': yaml(kptfile('p')),
      'namespaces/p/ns.yaml': yaml(namespace('p'), anchor('p/a')),
    });
    const { stderr } = box.must('git init -q && truce eval propagate-objects namespaces/p -- treeLabels=true');
    expect(stderr).toContain('tree-labels-refused');
  });
});
