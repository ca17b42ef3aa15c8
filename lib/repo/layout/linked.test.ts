/** A file is also deployed wherever a symbolic link to it is. */
import { describe, expect, test } from '@jest/globals';
import { kptfile, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';
import { truce } from '../../../test/truce';

const WEB = yaml(object('apps/v1 Deployment web', { spec: { replicas: 2 } }));
const HPA = yaml(
  object('autoscaling/v2 HorizontalPodAutoscaler web', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 },
  }),
);
const PACKAGE = { 'dev/Kptfile': yaml(kptfile('dev')) };
const COMMIT = 'git init -q && git add -A && git commit -qm first';

function linked(files = {}, setup = 'true') {
  const box = new Sandbox({ 'prod/web.yaml': WEB, 'prod/hpa.yaml': HPA, ...files });
  box.must(`mkdir -p dev && ln -s ../prod/web.yaml dev/web.yaml && ${setup}`);
  return box;
}

function strip(box, paths = 'prod dev') {
  const { findings } = truce(box, `eval strip-retained-fields ${paths} -- handedOver=true`);
  const messages = findings.filter(({ code }) => code !== 'symbolic-link').map(({ message }) => message);
  return { isKept: box.read('prod/web.yaml') === WEB, messages };
}

const keptFor = (deployment) => ({
  isKept: true,
  messages: [expect.stringContaining(`nothing owns it in ${deployment},`)],
});
const STRIPPED = { isKept: false, messages: [] };

describe('a count that only the folder of the file autoscales', () => {
  test.each([
    ['outside git', 'true', 'prod dev'],
    ['in one folder with the link', 'true', '.'],
    ['with an untracked link that is not given', 'git init -q', 'prod'],
    ['with a tracked link that is not given', COMMIT, 'prod/web.yaml prod/hpa.yaml'],
    ['in the index', COMMIT, 'prod --staged'],
  ])('stays %s', (_, setup, paths) => {
    expect(strip(linked({}, setup), paths)).toEqual(keptFor('the folder dev'));
  });

  test('stays for a package that links to the file, also through another link', () => {
    expect(strip(linked(PACKAGE))).toEqual(keptFor('the package of dev/Kptfile'));
    const chain = `mkdir qa && ln -s ../dev/web.yaml qa/app.yaml && ${COMMIT}`;
    expect(strip(linked({ 'dev/hpa.yaml': HPA }, chain))).toEqual(keptFor('the folder qa'));
  });

  test.each([
    ['is in a subfolder of a plain folder', { 'dev/eu/hpa.yaml': HPA }, 'the folder dev'],
    ['kpt ignores', { ...PACKAGE, 'dev/hpa.yaml': HPA, 'dev/.krmignore': 'hpa.yaml' }, 'the package of dev/Kptfile'],
  ])('stays despite an autoscaler that %s', (_, files, deployment) => {
    expect(strip(linked(files))).toEqual(keptFor(deployment));
  });

  test('stays for a link that is hidden, since that is still applied', () => {
    expect(strip(linked({ '.truceignore': 'dev/' }, COMMIT), 'prod')).toEqual(keptFor('the folder dev'));
  });
});

const SYNC = object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/dev', { spec: { path: 'dev' } });

test.each([
  ['has an autoscaler beside it', { 'dev/hpa.yaml': HPA }],
  ['has a linked autoscaler beside it', {}, 'ln -s ../prod/hpa.yaml dev/hpa.yaml'],
  ['is in a package with an autoscaler', { ...PACKAGE, 'dev/scaling/hpa.yaml': HPA }],
  ['is in the same package as the file', { Kptfile: yaml(kptfile('all')) }],
  ['is named in .krmignore', { ...PACKAGE, 'dev/.krmignore': 'web.yaml' }],
  ['is ignored by git', { '.gitignore': 'dev/web.yaml' }],
  ['is synced with an autoscaler', { 'sync.yaml': yaml(SYNC), 'dev/scaling/hpa.yaml': HPA }],
  [
    'is built with an autoscaler',
    { 'dev/kustomization.yaml': yaml({ resources: ['web.yaml', 'scaling/hpa.yaml'] }), 'dev/scaling/hpa.yaml': HPA },
  ],
])('the count goes if the link %s', (_, files, setup = 'true') => {
  expect(strip(linked(files, `${setup} && ${COMMIT}`), 'prod')).toEqual(STRIPPED);
});

test('an autoscaler beside the link alone does not strip the file', () => {
  const box = linked({ 'dev/hpa.yaml': HPA }, 'rm prod/hpa.yaml');
  expect(strip(box, '.').isKept).toBe(true);
  expect(strip(box).isKept).toBe(true);
});
