import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { ROOT, Sandbox } from '../test/sandbox';
import { describeWith, projectRepository, RENDER } from './tools';

const { bin, version } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));

describe.each([
  ['a tarball', (project) => `cd ${project.dir} && npm pack && npm install --global ./krm-truce-${version}.tgz`],
  ['a git URL', (project) => `npm install --global --install-links git+file://${project.dir}`],
])('installed from %s', (_, install) => {
  let prefix;
  beforeAll(() => {
    const project = projectRepository();
    prefix = new Sandbox();
    prefix.must(`export npm_config_prefix=${prefix.dir} && ${install(project)}`);
    project.remove('.');
  });

  function rendersAsExpected(command) {
    const [box, expected] = [Sandbox.copyOf('pipelines/storefront'), Sandbox.copyOf('pipelines/storefront')];
    box.env.PATH = `${prefix.dir}/bin:${box.env.PATH.replaceAll(`${ROOT}/dist:`, '')}`;
    box.must(command);
    expected.must(`git apply ${ROOT}/testdata/pipelines/storefront.diff`);
    expect(box.files()).toEqual(expected.files());
  }

  test('it holds the bundles and schemas, and no dependencies', () => {
    const folder = prefix.path('lib/node_modules/krm-truce');
    expect(readdirSync(prefix.path('bin'))).toEqual(Object.keys(bin));
    expect(readdirSync(folder)).toEqual(['README.md', 'dist', 'package.json', 'schemas']);
    expect(readdirSync(`${folder}/schemas`)).toEqual(readdirSync(`${ROOT}/schemas`));
  });

  test('truce render runs a pipeline', () => rendersAsExpected('truce render'));

  describeWith(['kpt'], 'with kpt', () => {
    test('kpt fn render runs a pipeline', () => rendersAsExpected(RENDER));
  });
});
