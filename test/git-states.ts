/** Objects and repositories for the tests of what truce sees of a git checkout. */
import { kptfile, object, yaml } from './objects';
import { Sandbox } from './sandbox';

export const HOOK = 'truce render --staged --fail-on-change';
export const WITH_LOCAL_SUBMODULES = 'git -c protocol.file.allow=always';

export const config = (name, value = 'v') => yaml(object(`v1 ConfigMap ${name}`, { data: { k: value } }));
export const role = (name) => yaml(object(`rbac.authorization.k8s.io/v1 Role ${name}`, { rules: [] }));
export const workload = (name, image = 'web:1') =>
  yaml(
    object(`apps/v1 Deployment ${name}`, {
      spec: { replicas: 3, template: { spec: { containers: [{ name: 'app', image }] } } },
    }),
  );
export const autoscaler = (name) =>
  yaml(
    object(`autoscaling/v2 HorizontalPodAutoscaler ${name}`, {
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: name.split('/').at(-1) } },
    }),
  );
export const namespace = (name, parent) =>
  yaml(object(`v1 Namespace ${name}`, {}, parent && { annotations: { 'hnc.x-k8s.io/subnamespace-of': parent } }));
/** A field that is held would stay whatever the view, and so prove nothing about it. */
const UNHELD = { exec: 'truce-strip-retained-fields', configMap: { handedOver: 'true' } };
export const packageOf = (name, ...steps) =>
  yaml(
    kptfile(
      name,
      steps.map((step) => (step === 'strip-retained-fields' ? UNHELD : step)),
    ),
  );

/** Rendered, if it has a package, and committed. */
export function repository(files) {
  const box = new Sandbox(files);
  const render = Object.keys(files).some((path) => path.endsWith('Kptfile')) ? 'truce render &&' : '';
  box.must(`git init -qb main && ${render} git add -A && git commit -qm first`);
  return box;
}

export function cloneOf(box, options = '') {
  const clone = new Sandbox();
  clone.must(`${WITH_LOCAL_SUBMODULES} clone -q ${options} file://${box.dir} .`);
  return clone;
}
