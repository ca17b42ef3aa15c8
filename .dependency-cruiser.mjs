/** Which code may import which. Imports of types count too. Tests may import anything. */

/** Each imports only from those after it. */
const LAYERS = [
  'cli',
  'features',
  'functions',
  'lib/sdk',
  'lib/engine',
  'lib/repo',
  'lib/appliers',
  'lib/kube',
  'lib/krm',
  'lib/text',
  'lib/yaml',
];

function rule(name, from, to) {
  return { name, severity: 'error', from, to };
}

const layerRules = LAYERS.slice(1).map((layer, position) =>
  rule('imports-point-down', { path: `^${layer}/` }, { path: `^(${LAYERS.slice(0, position + 1).join('|')})/` }),
);

export default {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    ...layerRules,
    rule('functions-stand-alone', { path: '^(functions/[^/]+)/' }, { path: '^functions/', pathNot: '^$1/' }),
    // These two show that the public library is enough.
    rule(
      'on-the-public-library',
      { path: '^functions/(set-managed-by|apply-setters)/' },
      { path: '^lib/(engine|krm|yaml|sdk/(?!index))' },
    ),
    // init forecasts with a plan.
    rule(
      'features-stand-alone',
      { path: '^(features/[^/]+)/' },
      { path: '^features/[^/]+/', pathNot: '^($1|features/plan)/' },
    ),
    rule(
      'only-repo-touches-disk-and-git',
      { pathNot: '^lib/(repo/|krm/(stdio|peek)|sdk/testing)' },
      { path: '^(node:)?(fs|child_process)$' },
    ),
    rule(
      'executables-reach-no-files',
      { path: '^(functions/|lib/sdk/)' },
      { path: '^lib/repo/(git/|tree/disk)', reachable: true },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    exclude: '\\.test\\.ts$',
    doNotFollow: 'node_modules',
  },
};
