/** Holds what decides about a record to a real API server: kubectl's managers, and the fields that are one value. */
import { expect, test } from '@jest/globals';
import { Resource } from '../lib/krm';
import { mayBeAtomic } from '../lib/kube/atomic-fields';
import { isBuiltin } from '../lib/kube/kinds';
import { formatPath, toMapping } from '../lib/yaml';
import { object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { SERVER_TOOLS, useCluster } from './cluster';
import { describeWith } from './tools';

const OWNERS = 'kubectl get -f app.yaml -o yaml --show-managed-fields | truce owners app.yaml --write --format json';

const deployment = (name) =>
  object(
    `apps/v1 Deployment ${name}`,
    {
      spec: {
        replicas: 2,
        minReadySeconds: 1,
        revisionHistoryLimit: 7,
        selector: { matchLabels: { app: name } },
        template: { metadata: { labels: { app: name } }, spec: { containers: [{ name: 'app', image: 'app:1' }] } },
      },
    },
    { labels: { tier: 'a' }, annotations: { note: 'a' } },
  );

/** The outermost lists and maps that the schema makes one value, each with a value of its shape. */
function atomicFields(schemas, written, path = [], above = []) {
  const name = (written.$ref ?? written.allOf?.[0].$ref)?.split('/').at(-1);
  if (above.includes(name) || path[0] === 'status' || path.includes('metadata')) return [];
  const schema = { ...schemas[name], ...written };
  const inside = (inner, step) => atomicFields(schemas, inner, [...path, step], name ? [...above, name] : above);
  if (schema.type === 'array')
    return ['map', 'set'].includes(schema['x-kubernetes-list-type']) ? inside(schema.items, 0) : [{ path, value: [1] }];
  if (schema['x-kubernetes-map-type'] === 'atomic')
    return typeof path.at(-1) === 'number' ? [] : [{ path, value: { a: 1 } }];
  return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => inside(inner, key));
}

describeWith(SERVER_TOOLS, 'records on a real API server', () => {
  const connect = useCluster();

  test.each([
    ['client', 'apply'],
    ['server', 'apply --server-side'],
    ['created', 'create'],
  ])("owners shows what kubectl's commands change, and records none of it (%s)", (name, apply) => {
    const text = yaml(deployment(name));
    const box = connect(new Sandbox({ 'app.yaml': text }));
    const findings = () => JSON.parse(box.must(OWNERS).stdout).findings;
    box.must(`kubectl ${apply} -f app.yaml`);
    box.edit('app.yaml', 'app:1', 'app:3');
    expect(findings().map(({ code }) => code)).toEqual(['no-contested-field']);
    box.write({ 'app.yaml': text });

    for (const command of [
      'scale --replicas 5',
      `patch -p '{"spec": {"minReadySeconds": 2}}'`,
      'set image app=app:2',
      'label --overwrite tier=b',
      'annotate --overwrite note=b',
    ])
      box.must(`kubectl ${command} -f app.yaml`);
    box.must(`KUBE_EDITOR="sed -i 's/HistoryLimit: 7/HistoryLimit: 8/'" kubectl edit deployment ${name}`);
    const shown = findings().map(
      ({ code, field, message }) => `${code} ${field} ${/but (.*) has set/.exec(message)?.[1]}`,
    );
    expect(shown.sort()).toEqual([
      'changed-by-hand metadata.annotations.note kubectl-annotate',
      'changed-by-hand metadata.labels.tier kubectl-label',
      'changed-by-hand spec.minReadySeconds kubectl-patch',
      'changed-by-hand spec.replicas kubectl (scale)',
      'changed-by-hand spec.revisionHistoryLimit kubectl-edit',
      'changed-by-hand spec.template.spec.containers[0].image kubectl-set',
    ]);

    box.must('kubectl scale --replicas 0 -f app.yaml');
    expect(findings().filter(({ field }) => field === 'spec.replicas')).toMatchObject([{ code: 'scaled-to-zero' }]);
    expect(box.read('app.yaml')).toBe(text);
  });

  test('every list and map of a built-in kind that is one value is known as such', () => {
    const box = connect(new Sandbox({}));
    const get = (path) => {
      box.must(`kubectl get --raw /openapi/v3${path} > answer.json`);
      return JSON.parse(box.read('answer.json'));
    };
    const versions = Object.keys(get('').paths).filter((path) => /^(api|apis\/[^/]+)\/v\d+$/.test(path));
    const fields = versions.flatMap((version) => {
      const { schemas } = get(`/${version}`).components;
      return Object.values(schemas).flatMap((schema) => {
        const [type] = schema['x-kubernetes-group-version-kind'] ?? [];
        if (!type || !isBuiltin(type)) return [];
        return atomicFields(schemas, schema).map((field) => ({ ...field, type }));
      });
    });
    const missed = fields.filter(({ type: { group, kind }, path, value }) => {
      const body = path.reduceRight((inner, step) => (step === 0 ? [inner] : { [step]: inner }), value);
      return !mayBeAtomic(
        new Resource(toMapping({ ...body, apiVersion: group ? `${group}/v1` : 'v1', kind })),
        path,
        [],
      );
    });
    expect(fields.length).toBeGreaterThan(300);
    expect(missed.map(({ type, path }) => `${type.kind} ${formatPath(path)}`)).toEqual([]);
  });
});
