import { describe, expect, test } from '@jest/globals';
import { documents, kptfile, MANAGED_BY, object, yaml } from '../../../test/objects';
import { committed, packageFiles, plan, WEB } from '../../../test/plans';
import { Sandbox } from '../../../test/sandbox';
import { truce } from '../../../test/truce';

const BROKEN = 'apiVersion: v1\nkind: ConfigMap\nmetadata: [\n';
const AUTOSCALER = object('autoscaling/v2 HorizontalPodAutoscaler shop/web', {
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
});
const config = (name) => object(`v1 ConfigMap shop/${name}`);
const labelled = (name) => packageFiles(name, [config('a')], ['set-managed-by']);

function repository(patterns, files) {
  const box = new Sandbox({ '.truceignore': patterns, ...files });
  box.must('git init -qb main && git add .');
  return box;
}

describe('a hidden package', () => {
  const files = { ...labelled('shop'), ...labelled('vendor/chart'), 'vendor/chart/broken.yaml': BROKEN };

  test.each([
    ['a folder', 'vendor/\n'],
    ["a folder's entries", 'vendor/*\n'],
    ['a path from the top', '/vendor/chart\n'],
    ['its Kptfile', 'vendor/**/Kptfile\n'],
    ['all but the other', '*/\n!shop/\n'],
    ['a file saved on Windows', '\uFEFFvendor/\r\n# generated\r\n'],
  ])('is not rendered, when the pattern is %s', (_, patterns) => {
    expect(truce(repository(patterns, files), 'render')).toMatchObject({
      status: 0,
      codes: [],
      changed: ['shop/objects.yaml'],
    });
  });

  test.each(['render --staged', 'render --staged vendor/chart/objects.yaml', 'eval set-managed-by'])(
    'is left alone by %s',
    (words) => {
      const { status, changed } = truce(repository('vendor/\n', files), words);
      expect({ status, changed }).toEqual({ status: 0, changed: ['shop/objects.yaml'] });
    },
  );

  test.each([
    'render vendor/chart',
    'render vendor/chart/objects.yaml',
    'eval set-managed-by vendor',
    'audit vendor',
    'init vendor/chart',
    'ignore-rules vendor --for flux',
  ])('%s does nothing, and says why', (words) => {
    const box = repository('vendor/\n', files);
    const before = box.files();
    expect(box.must(`truce ${words}`).output).toContain('left alone what .truceignore hides: vendor');
    expect(box.files()).toEqual(before);
  });

  test('is hidden from any folder of the repository', () => {
    expect(repository('/vendor\n', files).must('cd vendor/chart && truce render').output).toContain('.truceignore');
  });

  test('is no conflict for an audit, and is named with --verbose', () => {
    const box = repository('vendor/\n', files);
    expect(box.must('truce audit').stdout).toBe('1 package: 0 conflicts.\n');
    expect(box.must('truce audit --verbose').stdout).toContain('.truceignore hides: vendor.');
  });

  test('is rendered by the commit that brings it to light', () => {
    const box = committed({ '.truceignore': 'vendor/\n', ...labelled('shop'), ...labelled('vendor') });
    box.write({ '.truceignore': '' }).must('git add .');
    expect(truce(box, 'render --staged').changed).toEqual(['vendor/objects.yaml']);
  });
});

describe('what is hidden still counts', () => {
  test("a new inventory may not be the twin of a hidden package's", () => {
    const app = (folder) => ({
      [`${folder}/Kptfile`]: yaml(kptfile('app', ['generate-inventory'])),
      [`${folder}/a.yaml`]: yaml(config(folder.replace('/', '-'))),
    });
    const box = committed(app('vendor/app')).write({ '.truceignore': 'vendor/\n', ...app('app') });
    expect(truce(box, 'render')).toMatchObject({ status: 2, codes: ['app twin-inventory'], changed: [] });
  });

  test('init warns that a new package around it brings it to light', () => {
    const box = repository('vendor/\n', { 'a.yaml': yaml(config('a')), 'vendor/b.yaml': yaml(config('b')) });
    const { findings } = truce(box, 'init --steps set-managed-by');
    expect(findings).toMatchObject([{ code: 'reveals-hidden', message: expect.stringContaining('also take vendor.') }]);
  });

  test('a pattern does not reach into a package, whose inventory lists all of it', () => {
    const box = repository('generated.yaml\nshop/sub\n', {
      ...packageFiles('shop', [config('a')]),
      'shop/generated.yaml': yaml(config('b')),
      'shop/sub/Kptfile': yaml(kptfile('sub')),
      'shop/sub/c.yaml': yaml(config('c')),
    });
    box.must('truce render');
    const [inventory] = documents(box.read('shop/resourcegroup.yaml'));
    expect(inventory.spec.resources.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
  });

  test('a hidden loose file is a member of the inventory that is made for its folder', () => {
    const box = repository('b.yaml\n', { 'shop/a.yaml': yaml(config('a')), 'shop/b.yaml': yaml(config('b')) });
    expect(truce(box, 'eval generate-inventory shop -- name=shop').changed).toEqual(['shop/resourcegroup.yaml']);
    expect(documents(box.read('shop/resourcegroup.yaml'))[0].spec.resources).toHaveLength(2);
  });

  test.each(['.', 'web.yaml generated.yaml'])('a hidden autoscaler is evidence in %s', (paths) => {
    const box = repository('generated.yaml\n', { 'web.yaml': yaml(WEB), 'generated.yaml': yaml(AUTOSCALER) });
    expect(truce(box, `eval strip-retained-fields ${paths}`).changed).toEqual(['web.yaml']);
  });

  test('a hidden overlay without the autoscaler still needs the replicas of its base', () => {
    const box = repository('overlays/dev\n', {
      'base/kustomization.yaml': yaml({ resources: ['web.yaml'] }),
      'base/web.yaml': yaml(WEB),
      'overlays/prod/kustomization.yaml': yaml({ resources: ['../../base', 'autoscaler.yaml'] }),
      'overlays/prod/autoscaler.yaml': yaml(AUTOSCALER),
      'overlays/dev/kustomization.yaml': yaml({ resources: ['../../base'] }),
    });
    expect(truce(box, 'eval strip-retained-fields').changed).toEqual([]);
    box.remove('overlays/dev');
    expect(truce(box, 'eval strip-retained-fields').changed).toEqual(['base/web.yaml']);
  });
});

describe('a hidden loose file', () => {
  test('is not edited, and nothing is said of its faults', () => {
    const box = repository('samples/\n', {
      'a.yaml': yaml(config('a')),
      'samples/b.yaml': yaml(config('b')),
      'samples/broken.yaml': BROKEN,
      'samples/helm.yaml': yaml(object('v1 ConfigMap c', {}, { labels: { [MANAGED_BY]: 'Helm' } })),
    });
    expect(truce(box, 'eval set-managed-by')).toMatchObject({ status: 0, codes: [], changed: ['a.yaml'] });
  });

  test('gets no ignore rules', () => {
    const box = repository('web.yaml\n', { 'web.yaml': yaml(WEB), 'autoscaler.yaml': yaml(AUTOSCALER) });
    expect(box.must('truce ignore-rules --for flux').stdout).not.toContain('/spec/replicas');
    expect(box.write({ '.truceignore': '' }).must('truce ignore-rules --for flux').stdout).toContain('/spec/replicas');
  });

  test('is not compared with the cluster', () => {
    const managedFields = [
      { manager: 'scaler', operation: 'Update', fieldsType: 'FieldsV1', fieldsV1: { 'f:spec': { 'f:replicas': {} } } },
    ];
    const scaled = { ...WEB, metadata: { ...WEB.metadata, managedFields }, spec: { ...WEB.spec, replicas: 5 } };
    const live = yaml(scaled, object('v1 ConfigMap shop/a', {}, { managedFields }));
    const box = repository('', { 'web.yaml': yaml(WEB), 'a.yaml': yaml(config('a')) });
    expect(box.run('truce owners', live).status).toBe(1);
    expect(box.write({ '.truceignore': 'web.yaml\n' }).run('truce owners', live).status).toBe(0);
  });

  test('is never created', () => {
    const box = repository('resourcegroup.yaml\n', { 'a.yaml': yaml(config('a')) });
    expect(truce(box, 'eval generate-inventory -- name=shop')).toMatchObject({
      status: 2,
      codes: ['resourcegroup.yaml file-in-the-way'],
      changed: [],
    });
  });
});

describe('a plan', () => {
  const shopAndVendor = () =>
    committed({ ...packageFiles('shop', [config('a')]), ...packageFiles('vendor', [config('v')]) });

  test('does not take hiding a package for deleting it', () => {
    const box = shopAndVendor().write({ '.truceignore': 'vendor/\n' });
    expect(plan(box)).toMatchObject({ status: 0, actions: [], codes: [] });
  });

  test.each(['', 'vendor'])('"%s" names the changed files that it leaves out', (path) => {
    const box = shopAndVendor().write({ '.truceignore': 'vendor/\n', 'vendor/objects.yaml': BROKEN });
    expect(plan(box, path).codes).toEqual(['not-planned']);
    box.must('git add .truceignore && git commit -qm hide');
    const { status, actions, json } = plan(box, path);
    expect({ status, actions }).toEqual({ status: 0, actions: [] });
    expect(json.findings).toMatchObject([{ message: 'left alone what .truceignore hides: vendor/objects.yaml.' }]);
  });

  test('of two folders compares all of them', () => {
    const box = repository('build/\n', {
      'build/old/a.yaml': yaml(config('a')),
      'build/new/a.yaml': yaml(config('b')),
    });
    expect(plan(box, '--before build/old build/new').actions.sort()).toEqual([
      'create ConfigMap shop/b',
      'prune ConfigMap shop/a',
    ]);
  });
});

test('a .truceignore that is not UTF-8 is an error, since what it hides is unknown', () => {
  const box = repository(Buffer.from('\uFEFFvendor/\n', 'utf16le'), labelled('vendor'));
  expect(truce(box, 'render')).toMatchObject({ status: 2, codes: ['.truceignore not-utf8'], changed: [] });
});
