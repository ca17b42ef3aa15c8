/** Random trees of kustomize bases, components and overlays. Each Deployment's annotation `origin` names its file. */
import { MANAGED_BY, object, yaml } from './objects';

const NAMES = ['web', 'api'];

const deployment = (name, origin, metadata) =>
  object(
    `apps/v1 Deployment ${name}`,
    { spec: { replicas: 3, template: { spec: { containers: [{ name, image: 'example.com/a' }] } } } },
    { annotations: { origin }, ...metadata },
  );

function autoscaler(dice, name, serial) {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name };
  const type = dice.chance(80) ? 'autoscaling/v2 HorizontalPodAutoscaler' : 'keda.sh/v1alpha1 ScaledObject';
  return object(`${type} ${name}-${serial}`, { spec: { minReplicas: 1, scaleTargetRef } });
}

/** Each gives keys of a kustomization, and files beside it. */
function changesTo(name) {
  const target = { kind: 'Deployment', name };
  const json = (selector, ...operations) => ({ patches: [{ target: selector, patch: yaml(operations) }] });
  const merge = (body, metadata) => yaml(object(`apps/v1 Deployment ${name}`, body, metadata));
  const paused = { op: 'add', path: '/spec/paused', value: true };
  const hpas = { kind: 'HorizontalPodAutoscaler' };
  const replicas = { ...target, fieldPath: 'spec.replicas' };
  return {
    touchingReplicas: [
      [{ patches: [{ path: 'count.yaml' }] }, { 'count.yaml': merge({ spec: { replicas: 2 } }) }],
      [{ patchesStrategicMerge: ['null.yaml'] }, { 'null.yaml': merge({ spec: { replicas: null } }) }],
      [
        { patchesJson6902: [{ target: { ...target, group: 'apps', version: 'v1' }, path: 'op.yaml' }] },
        { 'op.yaml': yaml([{ op: 'replace', path: '/spec/replicas', value: 5 }]) },
      ],
      [json(target, { op: 'remove', path: '/spec/replicas' })],
      [json({ kind: 'Deployment', labelSelector: 'tier=a' }, { op: 'test', path: '/spec/replicas', value: 3 })],
      [{ replicas: [{ name, count: 4 }] }],
      [{ replicas: [{ name, count: 0 }] }],
      [{ replacements: [{ source: replicas, targets: [{ select: hpas, fieldPaths: ['spec.minReplicas'] }] }] }],
    ],
    others: [
      [{ patches: [{ path: 'pause.yaml' }] }, { 'pause.yaml': merge({ spec: { paused: true } }) }],
      [{ patches: [{ path: 'helm.yaml' }] }, { 'helm.yaml': merge({}, { labels: { [MANAGED_BY]: 'Helm' } }) }],
      [json({ kind: 'Deployment', name: `${name}.*` }, paused)],
      [json({ kind: 'Deployment', labelSelector: `!${MANAGED_BY}` }, paused)],
      [json(hpas, { op: 'replace', path: '/spec/scaleTargetRef/name', value: 'other' })],
      [json(target, { op: 'replace', path: '/metadata/name', value: `new-${name}` })],
      [
        {
          patches: [
            {
              target: hpas,
              patch: yaml({ ...object('autoscaling/v2 HorizontalPodAutoscaler any'), $patch: 'delete' }),
            },
          ],
        },
      ],
      [{ replacements: [{ source: target, targets: [{ select: hpas, fieldPaths: ['spec.scaleTargetRef.name'] }] }] }],
      [{ labels: [{ pairs: { tier: 'a' } }] }],
      [
        { configMapGenerator: [{ name: `data-${name}`, files: ['data.yaml'] }] },
        { 'data.yaml': yaml(object('v1 Pod template', { status: {} })) },
      ],
    ],
  };
}

/** `roots` are the folders that nothing includes. */
export function randomOverlays(dice) {
  const files = {};
  const folders = [];
  const included = new Set();
  const touched = new Set();

  function add(folder, keys, objects, names) {
    const kustomization = { ...keys, resources: [...(keys.resources ?? [])] };
    const scalers = names.filter(() => dice.chance(45)).map((name) => autoscaler(dice, name, folder));
    for (const each of [...objects, ...scalers]) {
      const file = `${each.kind}-${each.metadata.name}.yaml`.toLowerCase();
      files[`${folder}/${file}`] = yaml(each);
      kustomization.resources.push(file);
    }
    for (let count = dice.below(3); count > 0 && dice.chance(60); count--) {
      const name = dice.pick(names);
      const { touchingReplicas, others } = changesTo(name);
      const touches = dice.chance(35);
      const [more, beside = {}] = dice.pick(touches ? touchingReplicas : others);
      if (touches) touched.add(folder);
      for (const [key, list] of Object.entries(more)) kustomization[key] = [...(kustomization[key] ?? []), ...list];
      for (const [file, text] of Object.entries(beside)) files[`${folder}/${file}`] = text;
    }
    if (dice.chance(35)) kustomization.namePrefix = `${folder}-`;
    if (dice.chance(15)) kustomization.nameSuffix = `-${folder}`;
    if (dice.chance(35)) kustomization.namespace = dice.pick(['shop', folder]);
    files[`${folder}/kustomization.yaml`] = yaml(kustomization);
  }

  const bases = Array.from({ length: 1 + dice.below(2) }, (_, number) => {
    const [folder, name] = [`base${number}`, dice.pick(NAMES)];
    const labels = dice.pick([undefined, { tier: 'a' }, { [MANAGED_BY]: 'Helm' }]);
    add(folder, {}, [deployment(name, folder, { labels }), object(`v1 Service ${folder}`)], [name]);
    folders.push(folder);
    return { folder, names: [name] };
  });
  const hasComponent = dice.chance(50);
  if (hasComponent)
    add('part', { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component' }, [], bases[0].names);

  const layers = [...bases];
  for (let number = 0, count = 1 + dice.below(3); number < count; number++) {
    const folder = `overlay${number}`;
    const below = [...new Set([dice.pick(layers), ...(dice.chance(35) ? [dice.pick(layers)] : [])])];
    const names = [...new Set(below.flatMap((layer) => layer.names))];
    const components = hasComponent && dice.chance(50) ? ['../part'] : undefined;
    add(folder, { resources: below.map((layer) => `../${layer.folder}`), components }, [], names);
    for (const layer of below) included.add(layer.folder);
    layers.push({ folder, names });
    folders.push(folder);
  }
  return {
    files,
    folders,
    roots: folders.filter((folder) => !included.has(folder)),
    touchesReplicas: touched.size > 0,
  };
}
