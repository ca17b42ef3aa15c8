/**
 * What a page's examples take for granted, and only describe. `prepare` sets that up, `needs` names the programs that
 * `truce` will start, and `adapt` changes a command that a test cannot run as it stands.
 */
import { cpSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { object, yaml } from './objects';
import { ROOT, Sandbox } from './sandbox';

/** A Deployment and its autoscaler. */
const WEB = readFileSync(`${ROOT}/pipelines/storefront/web.yaml`, 'utf8');
const CLAIM = yaml(object('v1 PersistentVolumeClaim shop/uploads', { spec: { accessModes: ['ReadWriteOnce'] } }));
const COMMIT = 'git init --quiet && git add . && git commit --quiet --message change';

function shop(box) {
  box.write({ 'shop/web.yaml': WEB }).remove('pipelines');
  box.must('git init --quiet');
}

function shopAndUpstream(box) {
  shop(box);
  box.must(COMMIT);
  const upstream = new Sandbox({ 'web/web.yaml': WEB.replaceAll('shop', 'blog') });
  upstream.must(`kpt pkg init web && ${COMMIT} && git tag v1 && git branch --move --force main`);
  upstream.edit('web/web.yaml', 'web:1.4', 'web:1.5').must(`${COMMIT} && git tag v2`);
  box.env.UPSTREAM = `file://${upstream.path('.git')}`;
  box.env.KPT_CACHE_DIR = new Sandbox().dir;
}

/** The last commit changes an image and deletes a claim. */
function syncedShop(box) {
  box.write({ 'apps/shop/web.yaml': WEB, 'apps/shop/uploads.yaml': CLAIM }).remove('pipelines');
  box.must(COMMIT);
  box.edit('apps/shop/web.yaml', 'web:1.4', 'web:1.5').must(`rm apps/shop/uploads.yaml && ${COMMIT}`);
}

/** What kubectl prints while these managers own `replicas`. */
function liveWeb(managers, annotations) {
  const fieldsV1 = { 'f:spec': { 'f:replicas': {} } };
  const web = object('apps/v1 Deployment shop/web', { spec: { replicas: 2 } });
  web.metadata.labels = { 'kustomize.toolkit.fluxcd.io/name': 'shop' };
  web.metadata.annotations = annotations;
  web.metadata.managedFields = managers.map((manager) => ({ manager, operation: 'Apply', fieldsV1 }));
  return yaml(web);
}

function fluxShop(box) {
  syncedShop(box);
  const paused = { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' };
  box.write({
    'live.txt': liveWeb(['kustomize-controller'], {}),
    'live-again.txt': liveWeb(['kustomize-controller', 'truce-hand-over'], paused),
  });
}

function chart(box) {
  box.write({
    'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'shop/values.yaml': 'tag: "1.4"\n',
    'shop/templates/web.yaml': WEB.replace(/1\.4.*/, '{{ .Values.tag }}'),
  });
  const home = new Sandbox();
  home.must(`mkdir -p bin lib/node_modules && ln -s '${ROOT}' lib/node_modules/krm-truce`);
  home.must('ln -s "$(command -v helm4)" bin/helm');
  box.env.PATH = home.path('bin') + delimiter + box.env.PATH;
  box.env.HELM_DATA_HOME = home.path('helm');
  box.env.npm_config_prefix = home.dir;
}

function editedSelector(box) {
  shop(box);
  box.must(`truce init shop --steps generate-inventory && truce render && ${COMMIT}`);
  box.edit('shop/web.yaml', /app: web/g, 'app: shop').edit('shop/web.yaml', 'replicas: 2', 'replicas: 3');
}

/** These tests use no network, so a new project borrows our packages. `make e2e` runs the real installation. */
const BORROW_PACKAGES = `mkdir node_modules && ln -s ../vendor/krm-truce '${ROOT}'/node_modules/{zod,.bin} node_modules`;

export const SCENES = {
  'README.md': { prepare: shop },
  'docs/layout.md': {
    prepare: (box) => cpSync(`${ROOT}/testdata/layouts`, box.path('testdata/layouts'), { recursive: true }),
  },
  'docs/plan.md': { prepare: editedSelector },
  'docs/setup.md': { prepare: shop },
  'docs/start/argo-cd.md': { prepare: syncedShop },
  'docs/start/flux.md': { prepare: fluxShop, needs: ['kustomize'] },
  'docs/start/function.md': {
    adapt: (command) => command.replace(/npm install-test --prefix (\S+)/, `(cd $1 && ${BORROW_PACKAGES} && npm test)`),
  },
  'docs/start/helm.md': { prepare: chart },
  'docs/start/kpt.md': { prepare: shopAndUpstream },
};
