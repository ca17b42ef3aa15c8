import { dirname } from 'node:path';
import { expect, test } from '@jest/globals';
import { kptfile, MANAGED_BY, object, yaml } from '../../../test/objects';
import { CATALOG } from '../../../features/catalog';
import { Checkout, findPackages } from '../../repo';
import { workOut } from '../job';
import { renderJob } from './render';

/** A tree of these texts, by absolute path. */
function treeOf(files) {
  const paths = Object.keys(files);
  const stat = (path) => {
    if (path in files) return { kind: 'file', size: files[path].length };
    return paths.some((file) => file.startsWith(`${path}/`)) ? { kind: 'folder', size: 0 } : undefined;
  };
  const list = (folder) => {
    const below = paths.filter((file) => file.startsWith(`${folder}/`));
    const names = new Set(below.map((file) => file.slice(folder.length + 1).split('/')[0]));
    return [...names].sort().map((name) => ({ name, kind: stat(`${folder}/${name}`).kind }));
  };
  return { list, stat, read: (file) => Buffer.from(files[file]) };
}

test('packages are found and rendered through the tree alone, and nothing is written', async () => {
  const root = '/not-on-the-disk/teams/shop';
  const tree = treeOf({
    [`${root}/Kptfile`]: yaml(
      kptfile('shop', ['generate-inventory', { exec: 'truce-set-managed-by', configPath: 'owner.yaml' }]),
    ),
    [`${root}/.krmignore`]: 'owner.yaml\n',
    [`${root}/owner.yaml`]: yaml(object('v1 ConfigMap owner', { data: { manager: 'flux' } })),
    [`${root}/db/Kptfile`]: yaml(kptfile('db')),
    [`${root}/db/pod.yaml`]: yaml(object('v1 Pod shop/db')),
  });
  expect(findPackages(tree, [{ path: dirname(root), isFolder: true }])).toEqual({
    roots: [root],
    notes: [],
  });

  const labelled = expect.stringContaining(`${MANAGED_BY}: flux`);
  const outcome = await workOut(renderJob(new Checkout(tree, []), root, { catalog: CATALOG }));
  expect(outcome.failure).toBeUndefined();
  expect(outcome).toMatchObject({
    changes: [
      { file: `${root}/db/pod.yaml`, after: labelled },
      { file: `${root}/resourcegroup.yaml`, before: undefined, after: labelled },
    ],
  });
});
