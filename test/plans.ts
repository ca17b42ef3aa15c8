/** Short ways to set up a change, and to read its plan. */
import { kptfile, object, yaml } from './objects';
import { Sandbox } from './sandbox';

export const WEB = object('apps/v1 Deployment shop/web', {
  spec: { replicas: 2, selector: { matchLabels: { app: 'web' } }, template: { metadata: { labels: { app: 'web' } } } },
});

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
