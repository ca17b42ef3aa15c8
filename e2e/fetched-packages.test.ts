/** Packages that real kpt fetches from a git repository, and then updates. */
import { expect, test } from '@jest/globals';
import { documents, FIVE, kptfile, LOCAL, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { describeWith } from './tools';

const COMMIT = 'git add -A && git commit -qm change';
const CHECK = 'truce render --check --fail-on warning';
const OURS = FIVE.map((name) => `truce-${name}`);

/** A repository that has fetched v1 into `folder`. v2 has another object, and its steps have other tags. */
function fetched(kptfileAt, folder = 'app') {
  const upstream = new Sandbox();
  upstream.must('git init -q -b main');
  for (const tag of ['v1', 'v2']) {
    upstream.write({ 'app/Kptfile': yaml(kptfileAt(tag)), [`app/${tag}.yaml`]: yaml(object(`v1 Pod shop/${tag}`)) });
    upstream.must(`${COMMIT} && git tag ${tag}`);
  }
  upstream.must('git clone -q --bare . upstream.git');
  const box = new Sandbox();
  box.env.KPT_CACHE_DIR = upstream.path('cache');
  const get = `kpt pkg get file://${upstream.dir}/upstream.git/app@v1 ${folder}`;
  box.must(`git init -q && mkdir -p "$(dirname ${folder})" && ${get}`);
  return box;
}

/** A step is an image's name, with the step's own name before an equals sign. */
function withSteps(mutators, validators = []) {
  const step = (tag) => (text) => {
    const [image, name] = text.split('=').reverse();
    return { name, image: `example.com/${image}:${tag}` };
  };
  return (tag) =>
    kptfile('app', [], { pipeline: { mutators: mutators.map(step(tag)), validators: validators.map(step(tag)) } });
}

const mutatorsIn = (box, file) =>
  documents(box.read(file))[0].pipeline.mutators.map(({ image, exec }) => image ?? exec);

describeWith(['kpt'], 'kpt pkg update', () => {
  test.each([
    ['no steps', [], []],
    ['unnamed steps', ['a', 'b'], ['c']],
    ['named steps', ['one=a', 'two=b'], []],
    ['named steps with a repeat', ['one=a', 'two=a'], []],
    ['named mutators and an unnamed validator', ['one=a'], ['c']],
    ['only a named validator', [], ['check=c']],
  ])('keeps what init adds to %s, in its place', (_, mutators, validators) => {
    const box = fetched(withSteps(mutators, validators));
    const theirs = mutators.map((step) => `example.com/${step.split('=').at(-1)}:v2`);
    expect(box.must('truce init app').output).not.toContain('update-drops-steps');
    box.must(`truce render && ${COMMIT} && kpt pkg update app@v2 && truce render && ${COMMIT} && ${CHECK}`);
    expect(mutatorsIn(box, 'app/Kptfile')).toEqual([...theirs, ...OURS]);
    expect(box.read('app/resourcegroup.yaml')).toContain('name: v2');
  });

  const UNMERGEABLE = [
    ['a repeated step', ['a', 'a'], []],
    ['partly named steps', ['one=a', 'b'], []],
    ['unnamed mutators and a named validator', ['a'], ['check=c']],
    ['a repeated validator', ['a'], ['c', 'c']],
  ];

  test.each(UNMERGEABLE)('drops them after %s, which init foretells and a check notices', (_, mutators, validators) => {
    const box = fetched(withSteps(mutators, validators));
    expect(box.must('truce init app').output).toContain('[update-drops-steps]');
    box.must(`truce render && ${COMMIT} && kpt pkg update app@v2 && ${COMMIT}`);
    expect(box.read('app/Kptfile')).not.toContain('exec: truce-');

    const { status, stderr } = box.run(CHECK);
    expect(status).toBe(1);
    const [, command] = /run: (.*) \[inventory-step-lost\]/.exec(stderr);
    box.must(`${command} && truce render && ${CHECK}`);
    expect(box.read('app/resourcegroup.yaml')).toContain('name: v2');
  });

  test('leaves the steps of a parent package alone', () => {
    const box = fetched(withSteps(['a', 'a']), 'shop/app');
    expect(box.must('truce init shop').output).not.toContain('warning');
    box.must(`truce render && ${COMMIT} && kpt pkg update shop/app@v2 && truce render && ${COMMIT} && ${CHECK}`);
    expect(mutatorsIn(box, 'shop/Kptfile')).toEqual(OURS);
    expect(box.read('shop/resourcegroup.yaml')).toContain('name: v2');
  });

  test('the copies of a template are no templates', () => {
    const annotations = { ...LOCAL, 'krm-truce/cluster': 'none' };
    const box = fetched(() => object('kpt.dev/v1 Kptfile app', {}, { annotations }));
    expect(box.read('app/Kptfile')).toContain('krm-truce/cluster: none');
    expect(box.run('cp -r app other && truce audit').stdout).toBe('2 packages: 1 conflict.\n');
  });
});
