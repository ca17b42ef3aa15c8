/** Short ways to set up a change, and to read its plan. */
import { kptfile, object, yaml } from './objects';
import { Sandbox } from './sandbox';

export const WEB = object('apps/v1 Deployment shop/web', {
  spec: { replicas: 2, selector: { matchLabels: { app: 'web' } }, template: { metadata: { labels: { app: 'web' } } } },
});

export const FLAGS = object('v1 ConfigMap shop/flags', { data: { a: 'b' } });

export const KEEP = { 'cli-utils.sigs.k8s.io/on-remove': 'keep' };

export const claim = (name, annotations) =>
  object(`v1 PersistentVolumeClaim shop/${name}`, { spec: { accessModes: ['ReadWriteOnce'] } }, { annotations });

/** A package in the folder `name`, with its objects in `objects.yaml`. */
export function packageFiles(name, objects, steps = ['generate-inventory']) {
  return { [`${name}/Kptfile`]: yaml(kptfile(name, steps)), [`${name}/objects.yaml`]: yaml(...objects) };
}

/** A repository whose branch `main` has these files, rendered. */
export function committed(files) {
  const box = new Sandbox(files);
  box.must('git init -qb main && truce render && git add . && git commit -qm base');
  return box;
}

/** `actions` read as "prune ConfigMap shop/a", and `codes` are those of the findings. */
export function plan(box, words = '') {
  const { status, stdout } = box.run(`truce plan --format json ${words}`);
  const json = JSON.parse(stdout);
  const describe = ({ action, kind, namespace, name }) => `${action} ${kind} ${namespace && `${namespace}/`}${name}`;
  return { status, json, actions: json.actions.map(describe), codes: json.findings.map(({ code }) => code) };
}

/** The plan after the package `shop` has gone from the old objects to the new ones, and was rendered. */
export function planOfChange(old, now, steps) {
  const box = committed(packageFiles('shop', old, steps));
  box.write({ 'shop/objects.yaml': yaml(...now) }).must('truce render');
  return plan(box);
}
