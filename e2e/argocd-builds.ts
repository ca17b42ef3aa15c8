/** Sources and ApplicationSets that use many settings, for a real Argo CD to build. */
import { LOCAL, object, yaml } from '../test/objects';

const DESTINATION = { server: 'https://kubernetes.default.svc', namespace: 'builds' };
const configMap = (name, data, annotations) => yaml(object(`v1 ConfigMap ${name}`, { data }, { annotations }));

const containers = ['a:1', 'b:1', 'c:1', 'example.com:5000/d:1'].map((image, at) => ({ name: `c${at}`, image }));
const WEB = object('apps/v1 Deployment web', {
  spec: {
    selector: { matchLabels: { app: 'web' } },
    template: { metadata: { labels: { app: 'web' } }, spec: { containers } },
  },
});

export const FILES = {
  'plain/a.yaml': configMap('twice', { from: 'a' }),
  'plain/b.json': JSON.stringify(object('v1 ConfigMap json')),
  'plain/.hidden/c.yml': configMap('hidden'),
  'plain/deep/er/local.yaml': configMap('local', { a: 'b' }, LOCAL),
  'plain/deep/er/left-out.yaml': configMap('left-out'),
  'plain/list.yaml': yaml({ apiVersion: 'v1', kind: 'List', items: [object('v1 ConfigMap listed')] }),
  'plain/skipped.yaml': `# +argocd:skip-file-rendering\n${configMap('skipped')}`,
  'plain/unsynced.yaml': configMap('unsynced', { a: 'b' }, { 'helm.sh/hook': 'test' }),
  'plain/values.yaml': 'size: [1\n',
  'later/a.yaml': configMap('twice', { from: 'later' }),

  'overlay/kustomization.yaml': yaml({
    resources: ['web.yaml'],
    namePrefix: 'own-',
    images: [
      { name: 'a', newName: 'mirror/a', newTag: '5' },
      { name: 'b', newName: 'mirror/b', newTag: '5' },
    ],
    replicas: [{ name: 'web', count: 2 }],
  }),
  'overlay/web.yaml': yaml(WEB),
  'overlay/.argocd-source.yaml': yaml({ kustomize: { nameSuffix: '-general', commonAnnotations: { gone: null } } }),
  'overlay/.argocd-source-builds.yaml': yaml({ path: 'plain', kustomize: { nameSuffix: '-particular' } }),
  'part/kustomization.yaml': yaml({
    apiVersion: 'kustomize.config.k8s.io/v1alpha1',
    kind: 'Component',
    configMapGenerator: [{ name: 'part', literals: ['a=b'] }],
  }),

  'chart/Chart.yaml': yaml({ apiVersion: 'v2', name: 'chart', version: '1.0.0' }),
  'chart/values.yaml': yaml({ a: 'chart', b: 'chart', c: 'chart', d: 'chart', e: 'chart', f: 'chart' }),
  'chart/builds.yaml': yaml({ b: 'file', c: 'file', d: 'file', e: 'file' }),
  'chart/templates/all.yaml': configMap('of-{{ .Release.Name }}-in-{{ .Release.Namespace }}').concat(
    'data: {all: {{ toJson .Values | quote }} }\n',
  ),
  'values/more.yaml': yaml({ c: 'reference', d: 'reference', e: 'reference' }),

  'teams/Red_Team/config.json': JSON.stringify({ team: { size: 1234567, tags: ['x', 'y'] } }),
  'teams/blue/eu/config.json': JSON.stringify([{ team: { size: 2.5, tags: ['z'], lead: 'Ann' } }]),
  'teams/old/config.json': '{}',
  'teams/.hidden/README': 'Not a team.\n',
};

const SOURCES = [
  { path: 'plain', directory: { recurse: true, exclude: '{*/left-???.yaml,nothing}' } },
  { path: './later/' },
  {
    path: 'overlay',
    kustomize: {
      namePrefix: 'app-',
      images: ['a:2', 'b=*:2', `c=other/c@sha256:${'0'.repeat(64)}`, 'example.com:5000/d:$ARGOCD_APP_NAME'],
      replicas: [{ name: 'web', count: '3' }],
      commonLabels: { app: '${ARGOCD_APP_NAMESPACE}' },
      labelWithoutSelector: true,
      commonAnnotations: { gone: 'yes', plain: '$ARGOCD_APP_NAME' },
      components: ['../part', '../missing'],
      ignoreMissingComponents: true,
      patches: [{ target: { kind: 'Deployment' }, patch: '- {op: add, path: /spec/paused, value: true}' }],
    },
  },
  {
    path: 'chart',
    helm: {
      valueFiles: ['./$ARGOCD_APP_NAME.yaml', '$other/values/more.yaml', 'missing.yaml'],
      ignoreMissingValueFiles: true,
      values: 'f: text',
      valuesObject: { d: 'object', e: 'object' },
      parameters: [
        { name: 'e', value: 'one,two' },
        { name: 'list', value: '{1,2}' },
        { name: 'text', value: '1', forceString: true },
      ],
    },
  },
  { path: 'chart', helm: { releaseName: 'named', valueFiles: ['/values/more.yaml'], values: 'f: text' } },
  { ref: 'other' },
];

export function applicationAt(repoURL) {
  const sources = SOURCES.map((source) => ({ repoURL, targetRevision: 'HEAD', ...source }));
  const spec = { project: 'default', sources, destination: DESTINATION, syncPolicy: { automated: { prune: true } } };
  return object('argoproj.io/v1alpha1 Application argocd/builds', { spec });
}

const GO_TEXTS = [
  '{{ .path }} {{ .team.size }} {{ .team.lead }} {{ .no.such.key }} {{ index .path.segments 1 | upper }}',
  '{{ .team.lead | default "nobody" | lower | trunc 3 }} {{ dig "team" "lead" "none" . }} {{ hasKey .team "lead" }}',
  '{{ .path.path | replace "/" "_" | trimPrefix "teams" | trimSuffix "eu" | normalize }} {{ .path.path | dir | base }}',
  '{{ range $at, $tag := .team.tags }}{{ $at }}={{ $tag }}{{ $.stage }} {{ end -}}  {{- join "+" .team.tags | quote }}',
  '{{ if and .team.lead (eq .stage "a" "b") }}led{{ else if not .team.tags }}bare{{ else }}{{ toJson .team.tags }}{{ end }}',
  '{{ $last := splitList "/" .path.path | last }}{{ with .team }}{{ printf "%s:%v" $last .tags }}{{ end }}{{/* no */}}',
];

const GO_PATCH = `metadata:
  finalizers: [example.com/patched]
spec:
  source:
    helm:
      valuesObject: {{- toYaml .team | nindent 8 }}
  {{- if .team.lead }}
  revisionHistoryLimit: 3
  {{- end }}
`;

export function setsAt(repoURL) {
  const git = (settings) => ({ git: { repoURL, revision: 'HEAD', ...settings } });
  const files = [{ path: 'teams/*/config.json' }, { path: 'teams/old/*', exclude: true }];
  const set = (name, metadata, rest) => {
    const spec = { project: 'default', source: { repoURL, path: 'chart' }, destination: DESTINATION };
    return object(`argoproj.io/v1alpha1 ApplicationSet argocd/${name}`, {
      spec: { template: { metadata, spec }, ...rest },
    });
  };
  const texts = (list) => Object.fromEntries(list.map((text, at) => [`text-${at}`, text]));
  const stages = { list: { elements: [{ stage: 'a' }], elementsYaml: '[{stage: b}, {stage: c}]' } };
  const selector = { matchExpressions: [{ key: 'stage', operator: 'NotIn', values: ['c'] }] };
  return [
    set(
      'sets-go',
      { name: 'sets-go-{{ .path.basenameNormalized }}-{{ .stage }}', annotations: texts(GO_TEXTS) },
      {
        goTemplate: true,
        generators: [{ matrix: { generators: [git({ files }), stages] }, selector }],
        templatePatch: GO_PATCH,
      },
    ),
    set(
      'sets-flat',
      {
        name: 'sets-flat-{{values.name}}',
        annotations: texts(['{{ path }} {{path[1]}} {{path.filename}} {{team.size}} {{team.tags.0}} {{unknown}}']),
      },
      {
        syncPolicy: { preserveResourcesOnDeletion: true },
        generators: [
          git({ files, values: { name: 'file-{{path.basenameNormalized}}' } }),
          git({
            directories: [{ path: 'teams/*' }, { path: 'teams/o??', exclude: true }],
            pathParamPrefix: 'at',
            values: { name: '{{at.path.basenameNormalized}}' },
            template: { metadata: {}, spec: { project: '', source: { path: '{{at.path}}' }, destination: {} } },
          }),
        ],
      },
    ),
  ];
}
