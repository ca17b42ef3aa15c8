/** Short ways to write Flux's objects, and to build them with our code and with Flux's. */
import { realpathSync, symlinkSync } from 'node:fs';
import { delimiter, relative } from 'node:path';
import { UNIT_KINDS } from '../lib/appliers/unit-kinds';
import { Resource } from '../lib/krm';
import { disk, Workshop } from '../lib/repo';
import { documents, object, yaml } from '../test/objects';
import { ENV, Sandbox } from '../test/sandbox';

export const FLUX = 'kustomize.toolkit.fluxcd.io';
export const THIS_REPOSITORY = { kind: 'GitRepository', name: 'flux-system' };

export const kustomization = (name, spec = {}) =>
  object(`${FLUX}/v1 Kustomization flux-system/${name}`, {
    spec: { interval: '1h', path: `./${name}`, prune: true, sourceRef: THIS_REPOSITORY, ...spec },
  });

export const helmRelease = (spec = {}) =>
  object('helm.toolkit.fluxcd.io/v2 HelmRelease shop/db', { spec: { interval: '1h', ...spec } });

/** The part of a HelmRelease's `spec` for a chart in the repository. */
export const chartIn = (chart, more = {}) => ({
  chart: { spec: { chart, sourceRef: { ...THIS_REPOSITORY, namespace: 'flux-system' }, ...more } },
});

export const source = (kind, name, spec) => object(`source.toolkit.fluxcd.io/v1 ${kind} ${name}`, { spec });

export const configMap = (name, data = {}, metadata = {}) => object(`v1 ConfigMap ${name}`, { data }, metadata);

/** A PATH on which `helm` is this program. */
export function pathWithHelm(program) {
  const bin = new Sandbox();
  symlinkSync(realpathSync(bin.must(`command -v ${program}`).stdout.trim()), bin.path('helm'));
  return bin.dir + delimiter + ENV.PATH;
}

/** Our build of a holder, and what it depends on. `cluster` has the objects that it can find. */
export function workOn(box, holder, cluster = []) {
  process.env.PATH = box.env.PATH;
  const unit = UNIT_KINDS.find(({ kind }) => kind === holder.kind).unitOf(Resource.from(holder));
  const objects = cluster.map((each) => Resource.from(each));
  const find = async ({ group, kind, namespace, name }, isWanted = (each) => each.name === name) =>
    objects.find((each) => each.is(group, kind) && each.namespace === namespace && isWanted(each));
  const workshop = new Workshop({ top: box.dir, trees: [disk], allowsNetwork: false });
  return {
    unit,
    build: () => workshop.build(disk, unit.build, find),
    async trace() {
      const { files, ...rest } = await workshop.trace(disk, unit.build, find);
      return { ...rest, files: [...files].map((file) => relative(box.dir, file)).sort() };
    },
  };
}

export async function ourBuild(box, holder, cluster) {
  return (await workOn(box, holder, cluster).build()).map((each) => each.toObject());
}

export const namesOf = (objects) => objects.map(({ metadata }) => metadata.name).sort();

export function byIdentity(objects) {
  const entries = objects.map((each) => [`${each.kind} ${each.metadata.namespace}/${each.metadata.name}`, each]);
  return Object.fromEntries(entries);
}

function withoutOwnerLabels({ metadata: { labels, ...metadata }, ...rest }) {
  const own = Object.entries(labels).filter(([key]) => key !== `${FLUX}/name` && key !== `${FLUX}/namespace`);
  return { ...rest, metadata: own.length > 0 ? { ...metadata, labels: Object.fromEntries(own) } : metadata };
}

/** `flux build` writes into the folder, so it gets a copy. */
export function runFluxBuild(box, holder, path = holder.spec.path) {
  const { name, namespace } = holder.metadata;
  const file = new Sandbox({ 'holder.yaml': yaml(holder) }).path('holder.yaml');
  const flags = `--namespace ${namespace} --path '${path}' --kustomization-file ${file} --dry-run`;
  return box.clone().run(`flux build kustomization ${name} ${flags}`);
}

export function fluxBuild(box, holder, path) {
  const { status, stdout, stderr } = runFluxBuild(box, holder, path);
  if (status !== 0) throw new Error(stderr);
  return documents(stdout).map(withoutOwnerLabels);
}
