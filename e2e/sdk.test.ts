/** The way of a function's author, outside this checkout: from an installed `truce` to a function under each orchestrator. */
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { localPodman } from '../scripts/bench/podman';
import { documents, object, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { describeWith, projectRepository, RENDER } from './tools';

const NAME = 'min-replicas';

const engine = new Sandbox();
const podman = localPodman(ROOT, engine.dir);
Object.assign(engine.env, podman.env);

describe.each([
  ['the packed tarball', (project) => `cd ${project.dir} && npm install --global "./$(npm pack)"`],
  ['a git URL', (project) => `npm install --global --install-links git+file://${project.dir}`],
])('a new function, with truce from %s', (_, install) => {
  const [prefix, home] = [new Sandbox(), new Sandbox()];
  const executable = home.path(`${NAME}/dist/${NAME}`);
  let example;

  /** A copy of the example package, and of the built file without its project. */
  function withExample() {
    const box = new Sandbox();
    box.env = { ...box.env, ...podman.env, PATH: home.env.PATH };
    box.must(`cp -r ${home.path(NAME)}/{example,dist} .`);
    return box;
  }

  function expectRaised(command, box = withExample()) {
    expect(box.must(command).output).toContain('Raised from 1 to 3.');
    return box.read('example/web.yaml');
  }

  beforeAll(() => {
    const project = projectRepository();
    prefix.must(`export npm_config_prefix=${prefix.dir} && ${install(project)}`);
    project.remove('.');
    home.env.PATH = `${prefix.dir}/bin:${home.env.PATH.replaceAll(`${ROOT}/dist:`, '')}`;
    home.must(`truce new ${NAME}`);
    example = home.read(`${NAME}/example/web.yaml`);
  });

  test('installs, passes its test and its type check, and builds one file', () => {
    expect(home.must(`cd ${NAME} && npm install && npm test`).stdout).toMatch(/pass 2\n/);
    home.must(`cd ${NAME} && npm run typecheck && npm run build`);
    expect(home.must(`ls ${NAME}/dist && ${executable} --version`).stdout).toBe(`${NAME}\n0.1.0\n`);
  });

  test('runs under truce render, which changes one line', () => {
    expect(expectRaised('truce render example --allow-exec')).toBe(example.replace('replicas: 1', 'replicas: 3'));
  });

  describeWith(['kpt'], 'under kpt', () => {
    test('runs as a program', () => {
      expect(expectRaised(`${RENDER} example`)).toContain('replicas: 3 # one is not enough');
    });

    test('a generator puts several objects into one file, once', () => {
      const script = `const { defineFunction, main } = require('${home.path(NAME)}/vendor/krm-truce/dist/sdk');
        const run = ({ add }) => ['a', 'b'].forEach((name) => add({ apiVersion: 'v1', kind: 'Pod', metadata: { name } }, 'pods.yaml'));
        main(defineFunction({ name: 'pods', run }));`;
      const box = withExample().write({ 'pods.js': script });
      box.must("for round in 1 2; do kpt fn eval example --exec 'node pods.js' || exit; done");
      expect(documents(box.read('example/pods.yaml'))).toEqual([object('v1 Pod a'), object('v1 Pod b')]);
    });

    test('leaves a SOPS file alone', () => {
      const secret = yaml(object('example.com/v1 Secretive db', { spec: { replicas: 1 }, sops: { mac: 'ENC[x]' } }));
      const box = withExample().write({ 'example/secret.yaml': secret });
      expect(box.must(`${RENDER} example`).output).toContain('encrypted with SOPS');
      expect(documents(box.read('example/secret.yaml'))).toEqual(documents(secret));
    });

    describeWith(['podman', 'runc'], 'as an image', () => {
      beforeAll(() => engine.write(podman.files).must(podman.buildBase));
      afterAll(() => engine.run(`${podman.removeImages}; rm -r base`));

      test('runs from its Dockerfile', () => {
        engine.must(
          `podman build --pull=never --build-arg BASE=localhost/node-base --tag localhost/${NAME} ${home.path(NAME)}`,
        );
        const command = `kpt fn eval example --image localhost/${NAME} --image-pull-policy never -- min=3`;
        expect(expectRaised(command)).toContain('replicas: 3 # one is not enough');
      });
    });
  });

  describeWith(['kustomize'], 'under kustomize', () => {
    test('runs as a transformer', () => {
      const annotations = { 'config.kubernetes.io/function': `exec: {path: ../dist/${NAME}}` };
      const box = withExample().write({
        'example/kustomization.yaml': 'resources: [web.yaml]\ntransformers: [config.yaml]\n',
        'example/config.yaml': yaml(
          object(`example.com/v1 MinReplicas ${NAME}`, { spec: { min: 3 } }, { annotations }),
        ),
      });
      const { stdout, stderr } = box.must('kustomize build --enable-alpha-plugins --enable-exec example');
      expect(documents(stdout)[0].spec.replicas).toBe(3);
      expect(stderr).toContain(`${NAME}: warning: Deployment web: spec.replicas: Raised from 1 to 3. [raised]`);
    });
  });
});
