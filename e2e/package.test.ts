import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { MANAGED_BY, object, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { describeWith, fetchedPackages, helmHome, MAX_FETCHED_PACKAGES, projectRepository, RENDER } from './tools';

const { bin, version } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));

const FROM_TARBALL = 'npm install --global "./$(npm pack)"';

describe.each([
  ['a tarball', (project) => `cd ${project.dir} && npm pack && npm install --global ./krm-truce-${version}.tgz`],
  ['a clone, as by pre-commit 4.2', (project) => `cd ${project.dir} && npm install --include=dev && ${FROM_TARBALL}`],
  ['a git URL', (project) => `npm install --global --install-links git+file://${project.dir}`],
])('installed from %s', (_, install) => {
  let prefix, cache;
  beforeAll(() => {
    const project = projectRepository();
    [prefix, cache] = [new Sandbox(), new Sandbox()];
    prefix.must(`export npm_config_prefix=${prefix.dir} npm_config_cache=${cache.dir} && ${install(project)}`);
    project.remove('.');
  });

  function withInstalled(box) {
    box.env.PATH = `${prefix.dir}/bin:${box.env.PATH.replaceAll(`${ROOT}/dist:`, '')}`;
    return box;
  }

  function rendersAsExpected(command) {
    const box = withInstalled(Sandbox.copyOf('pipelines/storefront'));
    const expected = Sandbox.copyOf('pipelines/storefront');
    box.must(command);
    expected.must(`git apply ${ROOT}/testdata/pipelines/storefront.diff`);
    expect(box.files()).toEqual(expected.files());
  }

  test('only what the build needs was fetched', () => {
    expect(fetchedPackages(cache)).toBeLessThanOrEqual(MAX_FETCHED_PACKAGES);
  });

  test('the links of its README and manual lead somewhere, but for those to source code', () => {
    const folder = prefix.path('lib/node_modules/krm-truce');
    const pages = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.md'));
    const linksOf = (page) => [...readFileSync(join(folder, page), 'utf8').matchAll(/\]\(([^)#]+)/g)];
    const targets = pages.flatMap((page) => linksOf(page).map(([, link]) => join(dirname(page), link)));
    expect(targets).toContain('docs/truce.md');
    expect(targets.filter((target) => !target.endsWith('.ts') && !existsSync(join(folder, target)))).toEqual([]);
  });

  test('it holds the bundles, schemas, manual, examples and Helm plugin, and no dependencies', () => {
    const folder = prefix.path('lib/node_modules/krm-truce');
    expect(readdirSync(prefix.path('bin'))).toEqual(Object.keys(bin));
    expect(readdirSync(folder)).toEqual([
      'CHANGELOG.md',
      'README.md',
      'dist',
      'docs',
      'functions',
      'helm-plugin',
      'package.json',
      'pipelines',
      'schemas',
      'templates',
      'types',
    ]);
    expect(readdirSync(`${folder}/schemas`)).toEqual(readdirSync(`${ROOT}/schemas`));
  });

  test('truce render runs a pipeline', () => rendersAsExpected('truce render'));

  describeWith(['kpt'], 'with kpt', () => {
    test('kpt fn render runs a pipeline', () => rendersAsExpected(RENDER));
  });

  describeWith(['helm4'], 'with Helm 4', () => {
    test('its plugin installs, and post-renders a chart', () => {
      const box = new Sandbox({
        'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
        'shop/templates/web.yaml': yaml(object('v1 Pod web')),
      });
      Object.assign(withInstalled(box).env, helmHome(box), { npm_config_prefix: prefix.dir });
      box.must('helm4 plugin install "$(npm root --global)/krm-truce/helm-plugin"');
      const { stdout } = box.must('helm4 template shop --post-renderer truce --post-renderer-args set-managed-by');
      expect(stdout).toContain(`${MANAGED_BY}: kpt`);
    });
  });
});

test('a project that depends on the git URL fetches only what the build needs', () => {
  const [box, cache] = [new Sandbox({ 'package.json': '{}' }), new Sandbox()];
  box.must(`npm install --cache ${cache.dir} git+file://${projectRepository().dir}`);
  expect(box.must('node_modules/.bin/truce --version').stdout).toBe(`${version}\n`);
  expect(fetchedPackages(cache)).toBeLessThanOrEqual(MAX_FETCHED_PACKAGES);
});
