import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { imageOf, localPodman } from '../scripts/bench/podman';
import { documents, kptfile, MANAGED_BY, object, resourceList, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { describeWith, RENDER } from './tools';

const { version } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));
const image = (name) => imageOf(ROOT, name);
const KPT_FLAGS = '--rm -i --network none --user nobody --security-opt=no-new-privileges --pull never';

/** Somebody else's function. It writes down how it is confined, or with the setting `hang` never ends. */
const PROBE = `
const fs = require('node:fs');
const input = fs.readFileSync(0, 'utf8');
if (input.includes('hang:')) setInterval(() => {}, 1000);
const seen = {
  user: process.getuid(),
  networks: fs.readFileSync('/proc/net/dev', 'utf8').match(/\\w+(?=:)/g),
  noNewPrivileges: /NoNewPrivs:\\s1/.test(fs.readFileSync('/proc/self/status', 'utf8')),
  variable: process.env.OF_THE_HOST ?? 'unset',
};
process.stdout.write(input.replace('UNKNOWN', JSON.stringify(seen)));
`;

describeWith(['podman', 'runc'], 'images, on a base made from the local Node', () => {
  const engine = new Sandbox();
  const podman = localPodman(ROOT, engine.dir);
  const withEngine = (box) => {
    Object.assign(box.env, podman.env);
    return box;
  };

  beforeAll(() => {
    withEngine(engine).write(podman.files).must(podman.buildImages);
  });
  afterAll(() => engine.run(podman.removeImages));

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

  describe('as a foreign step', () => {
    const NEVER_PULL = '--image-pull-policy never';
    const FILE = 'apiVersion: example.com/v1\nkind: Probe\nmetadata:\n    name: a   # why\n\nseen: UNKNOWN\n';
    const probed = (step = {}) =>
      withEngine(
        new Sandbox({ Kptfile: yaml(kptfile('shop', [{ image: 'localhost/probe', ...step }])), 'a.yaml': FILE }),
      );
    const containers = () => engine.must('podman ps --all --external --format "{{.Names}} {{.State}}"').stdout;

    beforeAll(() => {
      engine.write({
        'probe/probe.js': PROBE,
        'probe/Dockerfile': 'FROM localhost/node-base\nCOPY probe.js /\nENTRYPOINT ["node", "/probe.js"]\n',
      });
      engine.must('podman build --pull=never --tag localhost/probe probe');
    });

    test.each(['render --allow-images', 'eval --image localhost/probe a.yaml'])(
      'truce %s runs it confined',
      (words) => {
        const box = probed();
        box.must(`OF_THE_HOST=set truce ${words} ${NEVER_PULL}`);
        expect(documents(box.read('a.yaml'))[0].seen).toEqual({
          user: 65534,
          networks: ['lo'],
          noNewPrivileges: true,
          variable: 'unset',
        });
        expect(box.read('a.yaml')).toContain(FILE.replace(' UNKNOWN\n', ''));
        expect(containers()).toBe('');
      },
    );

    test("an image that is not there fails the step with the engine's words", () => {
      expect(probed({ image: 'localhost/absent' }).run(`truce render --allow-images ${NEVER_PULL}`)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/125.*localhost\/absent.*image not known/),
      });
    });

    /** A terminal signals the whole process group, and a CI runner may signal the one process. */
    async function interrupt(wait, target) {
      const { dir: cwd, env } = probed({ configMap: { hang: 'true' } });
      const args = `render --allow-images ${NEVER_PULL}`.split(' ');
      const truce = spawn('truce', args, { cwd, env, detached: true, stdio: 'ignore' });
      const ended = once(truce, 'exit');
      await wait(truce.pid);
      process.kill(target === 'group' ? -truce.pid : truce.pid, 'SIGINT');
      expect(await ended).toEqual([null, 'SIGINT']);
      expect(containers()).toBe('');
    }

    async function until(isTrue) {
      while (!isTrue()) await sleep(2);
    }
    const hasStartedPodman = (pid) => engine.run(`pgrep --parent ${pid} --exact podman`).status === 0;
    /** Each container has a monitor with the storage among its arguments, even one that podman has lost sight of. */
    const survivors = () => engine.run(`pgrep --list-full --full '${engine.dir}/[g]raph'`).stdout;

    test.each(['group', 'process'])('SIGINT to the %s leaves no container, however far it has come', async (target) => {
      for (let delay = 0; delay < 400; delay += 20) {
        await interrupt((pid) => until(() => hasStartedPodman(pid)).then(() => sleep(delay)), target);
      }
      await interrupt(() => until(() => /running|Up/.test(containers())), target);
      for (let patience = 100; patience > 0 && survivors() !== ''; patience--) await sleep(100);
      expect(survivors()).toBe('');
      expect(containers()).toBe('');
    });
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
