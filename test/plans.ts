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

/** `actions` read as "prune ConfigMap shop/a", and `codes` are those of the findings, unfolded. */
export function plan(box, words = '') {
  const { status, stdout } = box.run(`truce plan --format json --verbose ${words}`);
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

/** A repository whose branch `main` has these files as they are. */
export function repository(files) {
  const box = new Sandbox(files);
  box.must('git init -qb main && git add . && git commit -qm base');
  return box;
}

export const FINALIZER = { finalizers: ['resources-finalizer.argocd.argoproj.io'] };

/** An Application that prunes, and that takes its objects along when it goes. */
export function application(name, path, spec = {}, metadata = FINALIZER) {
  const source = { repoURL: 'https://example.com/config.git', path };
  const destination = { server: 'https://kubernetes.default.svc', namespace: 'shop' };
  const whole = { project: 'default', source, destination, syncPolicy: { automated: { prune: true } }, ...spec };
  return object(`argoproj.io/v1alpha1 Application argocd/${name}`, { spec: whole }, metadata);
}

export function fluxKustomization(name, path, spec = {}) {
  const whole = { path, prune: true, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec };
  return object(`kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/${name}`, { spec: whole });
}

/** Makes `programs` the only ones, besides Node and git, that commands in the sandbox find. */
export function withOnly(box, programs = []) {
  const bin = new Sandbox();
  bin.must(
    ['node', 'git', 'bash', 'mkfifo', 'truce', ...programs]
      .map((each) => `ln -s "$(command -v ${each})" .`)
      .join(' && '),
  );
  box.env.PATH = bin.dir;
  return box;
}
