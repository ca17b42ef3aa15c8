import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { kptfile, MANAGED_BY, object, resourceList, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { describeWith, RENDER } from './tools';

const { version } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));
const image = (name) => `localhost/krm-truce/${name}:v${version}`;
const KPT_FLAGS = '--rm -i --network none --user nobody --security-opt=no-new-privileges --pull never';

describeWith(['podman', 'runc'], 'images, on a base made from the local Node', () => {
  let engine;
  const withEngine = (box) => {
    Object.assign(box.env, {
      CONTAINERS_CONF: engine.path('containers.conf'),
      CONTAINERS_STORAGE_CONF: engine.path('storage.conf'),
      KPT_FN_RUNTIME: 'podman',
      KRM_FN_RUNTIME: 'podman',
    });
    return box;
  };

  beforeAll(() => {
    engine = new Sandbox({
      // crun refuses hybrid cgroups, and podman's default ulimits can exceed the host's.
      'containers.conf': '[containers]\ndefault_ulimits = []\n[engine]\nruntime = "runc"\n',
      'base/Dockerfile': 'FROM scratch\nCOPY root /\nENV PATH=/bin\n',
      'base/root/etc/passwd': 'nobody:x:65534:65534::/:/bin/false\n',
      'base/root/etc/group': 'nobody:x:65534:\n',
    });
    engine.write({
      'storage.conf': `[storage]\ndriver = "overlay"\ngraphroot = "${engine.dir}/graph"\nrunroot = "${engine.dir}/run"\n`,
    });
    withEngine(engine).must(`
      set -e
      mkdir base/root/bin && cp ${process.execPath} base/root/bin/node
      cp --dereference --parents $(ldd ${process.execPath} | grep -o '/[^ ]*') base/root
      podman build --pull=never --tag localhost/node-base base
      make -C ${ROOT} --old-file=build images ENGINE=podman BASE=localhost/node-base BUILD_FLAGS=--pull=never`);
  });

  afterAll(() => engine.run('podman rmi --all --force; umount graph/overlay'));

  test.each(readdirSync(`${ROOT}/functions`))('%s is one bundle that runs as nobody and answers --help', (name) => {
    const [{ Config, RootFS }] = JSON.parse(engine.must(`podman image inspect ${image(name)}`).stdout);
    expect(Config).toMatchObject({
      User: 'nobody',
      Labels: { 'org.opencontainers.image.title': `truce-${name}`, 'org.opencontainers.image.version': version },
    });
    expect(RootFS.Layers).toHaveLength(2);
    expect(engine.must(`podman run --rm --network none ${image(name)} --help`).stdout).toBe(
      engine.must(`truce-${name} --help`).stdout,
    );

    const input = resourceList([kptfile('shop'), object('v1 ConfigMap shop/a')]);
    expect(engine.must(`podman run ${KPT_FLAGS} ${image(name)}`, input).stdout).toBe(
      engine.must(`truce-${name}`, input).stdout,
    );
  });

  describeWith(['kpt'], 'under kpt', () => {
    test.each(['storefront', 'namespace-tree', 'federated-webhook'])(
      'the pipeline %s gives the same files with image: as with exec:',
      (name) => {
        const byExec = Sandbox.copyOf(`pipelines/${name}`);
        const byImage = withEngine(byExec.clone()).edit('Kptfile', /exec: truce-(.*)/g, `image: ${image('$1')}`);
        byExec.must(RENDER);
        byImage.must('kpt fn render --image-pull-policy never && truce render --check --strict');
        expect({ ...byImage.files(), Kptfile: '' }).toEqual({ ...byExec.files(), Kptfile: '' });
      },
    );

    test('kpt fn eval -i and kpt fn doc -i work', () => {
      const box = withEngine(new Sandbox({ 'a.yaml': yaml(object('v1 ConfigMap a')) }));
      box.must(`kpt fn eval -i ${image('set-managed-by')} --image-pull-policy never -- manager=flux`);
      expect(box.read('a.yaml')).toContain(`${MANAGED_BY}: flux`);
      expect(box.must(`kpt fn doc -i ${image('set-managed-by')}`).stdout).toContain('overwrite (true or false');
    });
  });
});
