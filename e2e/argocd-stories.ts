/**
 * Random repositories for Argo CD, each with a change. One Application applies the others and two ApplicationSets.
 *
 * Changes whose outcome is a race in Argo CD are left out: an object that moves from one Application to another, and a
 * commit that changes both an Application and its files. A renamed Application would race with the deletion of the old
 * one, so it is in a project that the test makes only after that.
 */
import fc from 'fast-check';
import { edited } from '../test/immutable-cases';
import { LOCAL, object, yaml } from '../test/objects';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const FINALIZER = 'resources-finalizer.argocd.argoproj.io';

const pods = { metadata: { labels: { app: 'a', tier: 'b' } }, spec: { containers: [{ name: 'main', image: 'a:1' }] } };

/** For each type: its body, and an edit that the server refuses. */
const TYPES = {
  'v1 ConfigMap': [{ immutable: true, data: { a: 'b' } }, { 'data.a': 'c' }],
  'v1 Secret': [{ data: { a: 'Yg==' } }, { type: 'example.com/other' }],
  'apps/v1 Deployment': [
    { spec: { selector: { matchLabels: { app: 'a' } }, template: pods } },
    { 'spec.selector.matchLabels.tier': 'b' },
  ],
  'rbac.authorization.k8s.io/v1 RoleBinding': [
    { roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' } },
    { 'roleRef.name': 'edit' },
  ],
};

export const MARKERS = {
  none: {},
  'Prune=false': { [OPTIONS]: 'Prune=false' },
  'Delete=false': { [OPTIONS]: 'Validate=false, Delete=false' },
  'Force and Replace': { [OPTIONS]: 'Force=true,Replace=true' },
  hook: { 'argocd.argoproj.io/hook': 'PreSync' },
  "Helm's hook": { 'helm.sh/hook': 'pre-upgrade' },
  "Helm's policy": { 'helm.sh/resource-policy': 'keep' },
  "other appliers'": { 'kustomize.toolkit.fluxcd.io/prune': 'disabled', 'cli-utils.sigs.k8s.io/on-remove': 'keep' },
};

const annotated = (old, more) => edited(old, { 'metadata.annotations': { ...old.metadata.annotations, ...more } });

/** What becomes of an object when its Application's files change. Each gives the old and the new manifest. */
export const OBJECT_FATES = {
  stays: (old) => [old, old],
  added: (old) => [undefined, old],
  removed: (old) => [old, undefined],
  renamed: (old) => [old, edited(old, { 'metadata.name': `${old.metadata.name}-renamed` })],
  edited: (old) => [old, edited(old, { 'metadata.labels': { a: 'b' } })],
  protected: (old) => [old, annotated(old, { [OPTIONS]: 'Prune=false' })],
  'made local': (old) => [old, annotated(old, LOCAL)],
  // Argo CD makes a binding anew without being asked to.
  forced: (old, refused) => [
    old,
    annotated(edited(old, refused), old.kind === 'RoleBinding' ? {} : { [OPTIONS]: 'Force=true' }),
  ],
};

const configMap = (name, data) => yaml(object(`v1 ConfigMap ${name}`, { data }));

/** A workload without pods would never end as a hook. */
function manifestOf(name, { type, marker }) {
  const isHook = marker.endsWith('hook');
  const [body, refused] = TYPES[isHook ? 'v1 ConfigMap' : type];
  return [object(`${isHook ? 'v1 ConfigMap' : type} ${name}`, body, { annotations: MARKERS[marker] }), refused];
}

/** By file name. A new edition also moves the objects to other files. */
function itemFiles({ name, items }, edition) {
  const files = items.flatMap((item, number) => {
    const manifest = OBJECT_FATES[item.fate](...manifestOf(`${name}-${number}`, item))[edition];
    return manifest ? [[`item-${number + edition}.yaml`, yaml(manifest)]] : [];
  });
  return Object.fromEntries(files);
}

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/**
 * For each tool: an Application's files, and settings that change its build. Each change takes in an ordinary object,
 * since a hook or an object that is not pruned starts no sync.
 */
export const TOOLS = {
  plain: {
    files: ({ name, folder }, items, edition) =>
      inFolder(folder, {
        ...items,
        'edition.yaml': configMap(`${name}-edition`, { edition: String(edition) }),
        'notes.yaml': 'owner: nobody\n',
        'deeper/extra.yml': configMap(`${name}-extra`),
      }),
    settings: { directory: { recurse: true, exclude: '{item-0,item-1}.*' } },
  },
  kustomize: {
    files: ({ name, folder }, items, edition) => ({
      ...inFolder(`bases/${name}`, {
        ...items,
        'own.yaml': configMap(`${name}-own`),
        'kustomization.yaml': yaml({ resources: ['own.yaml', ...Object.keys(items)] }),
      }),
      [`${folder}/kustomization.yaml`]: yaml({
        resources: [`../../bases/${name}`],
        nameSuffix: '-old',
        configMapGenerator: [{ name: `${name}-edition`, literals: [`edition=${edition}`] }],
      }),
    }),
    settings: { kustomize: { nameSuffix: '-new' } },
  },
  helm: {
    files: ({ name, folder }, items, edition) =>
      inFolder(folder, {
        ...inFolder('templates', items),
        'Chart.yaml': yaml({ apiVersion: 'v2', name: 'chart', version: '1.0.0' }),
        'values.yaml': yaml({ edition, flavour: 'plain' }),
        'templates/edition.yaml': configMap(`${name}-{{ .Values.flavour }}`, { edition: 'no. {{ .Values.edition }}' }),
      }),
    settings: { helm: { parameters: [{ name: 'flavour', value: 'spicy' }] } },
  },
};

/** What becomes of an Application. Each gives how it differs from the usual before and after, or false for not at all. */
export const FATES = {
  untouched: [{}, {}],
  'files changed': [{}, { edition: 1 }],
  added: [false, {}],
  removed: [{}, false],
  'removed without its folder': [{}, { isListed: false }],
  'removed, but kept and still syncing': [{ isKept: true }, { isListed: false, edition: 1 }],
  'renamed with the finalizer': [{ cascades: true }, { isRenamed: true }],
  'renamed without it': [{ cascades: false }, { isRenamed: true }],
  'settings changed': [{}, { hasSettings: true }],
  'overridden by a file': [{}, { hasOverride: true }],
  'sent to another namespace': [{}, { isRehoused: true }],
  emptied: [{}, { isEmpty: true }],
};
const FATES_IN_SET = ['files changed', 'added', 'removed'];

const item = fc.record({
  type: fc.constantFrom(...Object.keys(TYPES)),
  marker: fc.constantFrom('none', 'none', ...Object.keys(MARKERS)),
  fate: fc.constantFrom('removed', ...Object.keys(OBJECT_FATES)),
});
const mostly = fc.constantFrom(true, true, false);
const policy = { prunes: mostly, cascades: mostly, allowsEmpty: fc.boolean() };

const app = (fate) =>
  fc.record({
    ...policy,
    fate: fc.constant(fate),
    tool: fc.constantFrom(...Object.keys(TOOLS)),
    items: fc.array(item, { minLength: FATES[fate][1].edition ? 7 : 3, maxLength: 8 }),
  });

const story = fc.record({
  apps: fc.tuple(...Object.keys(FATES).map(app)),
  set: fc.record({ ...policy, generator: fc.constantFrom('list', 'git'), apps: fc.tuple(...FATES_IN_SET.map(app)) }),
  removedSet: fc.record({ ...policy, generator: fc.constantFrom('list', 'git'), apps: fc.tuple(app('untouched')) }),
});

export const storiesOf = (seed, count) => fc.sample(story, { seed, numRuns: count, unbiased: true });

export const lateProjectOf = (fleet) => `${fleet}-late`;

function specOf({ url, fleet }, path, { prunes, allowsEmpty, tool, hasSettings, isRenamed, isRehoused }) {
  return {
    project: isRenamed ? lateProjectOf(fleet) : 'default',
    source: { repoURL: url, targetRevision: 'HEAD', path, ...(hasSettings && TOOLS[tool].settings) },
    destination: { server: 'https://kubernetes.default.svc', namespace: isRehoused ? `${fleet}-annex` : fleet },
    syncPolicy: { automated: { ...(prunes && { prune: true }), ...(allowsEmpty && { allowEmpty: true }) } },
  };
}

/** The Applications that have a folder on one side, 0 or 1, as they are there. */
function appsOn(side, apps, prefix, parent) {
  return apps.flatMap((each, number) => {
    const name = `${prefix}-${number}`;
    const state = FATES[each.fate][side];
    return state ? [{ ...each, name, folder: `${parent}/${name}`, isListed: true, ...state }] : [];
  });
}

function filesOfApp(app) {
  const { tool, folder, edition = 0 } = app;
  if (app.isEmpty) return { [`${folder}/README`]: 'Nothing is left.\n' };
  return {
    ...TOOLS[tool].files(app, itemFiles(app, edition), edition),
    ...(app.hasOverride && { [`${folder}/.argocd-source.yaml`]: yaml(TOOLS[tool].settings) }),
  };
}

function applicationOf(place, app) {
  const name = app.isRenamed ? `${app.name}-renamed` : app.name;
  return object(
    `argoproj.io/v1alpha1 Application argocd/${name}`,
    { spec: specOf(place, app.folder, app) },
    { ...(app.cascades && { finalizers: [FINALIZER] }), ...(app.isKept && { annotations: MARKERS['Prune=false'] }) },
  );
}

function applicationSetOf(place, name, set, apps) {
  const list = { elements: apps.map((each) => ({ name: each.name })) };
  const git = { repoURL: place.url, revision: 'HEAD', directories: [{ path: `${name}/*` }] };
  const tag = set.generator === 'list' ? '{{name}}' : '{{ .path.basename }}';
  return object(`argoproj.io/v1alpha1 ApplicationSet argocd/${name}`, {
    spec: {
      ...(set.generator === 'list' ? { generators: [{ list }] } : { goTemplate: true, generators: [{ git }] }),
      ...(!set.cascades && { syncPolicy: { preserveResourcesOnDeletion: true } }),
      template: { metadata: { name: tag }, spec: specOf(place, `${name}/${tag}`, set) },
    },
  });
}

/** The files of one side. `place` has the repository's `url`, and the name of the `fleet`. */
export function filesOf(story, side, place) {
  const { fleet } = place;
  const top = { spec: specOf(place, 'apps', { prunes: true }) };
  const files = { 'top.yaml': yaml(object(`argoproj.io/v1alpha1 Application argocd/${fleet}`, top)) };
  for (const app of appsOn(side, story.apps, `${fleet}-app`, 'folders')) {
    Object.assign(files, filesOfApp(app));
    if (app.isListed) files[`apps/${app.name}.yaml`] = yaml(applicationOf(place, app));
  }
  for (const [set, name] of [
    [story.set, `${fleet}-set`],
    [story.removedSet, `${fleet}-doomed`],
  ]) {
    const apps = appsOn(side, set.apps, name, name);
    Object.assign(files, ...apps.map(filesOfApp));
    if (side === 0 || set === story.set) files[`apps/${name}.yaml`] = yaml(applicationSetOf(place, name, set, apps));
  }
  return files;
}
