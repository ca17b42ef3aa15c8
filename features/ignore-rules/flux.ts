/** Flux's `ignore`, in a HelmRelease and in a Kustomization. */
import { getIn, type Node, textIn, toNode, toPointer } from '../../lib/yaml';
import { literally } from '../../lib/kube/regular-expression';
import { textsIn, warnOfPositions } from './entries';
import { entersList, inRemovalOrder } from './lists';
import type { SyncerReport } from './messages';
import type { EntryContent, HolderKind, Ignored, Syncer } from './syncer';

const SETTING = 'ignore';

/** To Flux, no group means any, so an entry for a Service would also cover Knative's Service of that name. */
const CORE_GROUP = '^$';

function fromLiteral(pattern: string): string {
  return pattern.replace(/\\(.)/g, '$1');
}

function entries(ignored: readonly Ignored[], report: SyncerReport): Node[] {
  const byPosition = ignored.filter(({ paths }) => paths.some(entersList)).map(({ id }) => id);
  warnOfPositions(byPosition, report);
  return ignored.map(({ id, paths }) =>
    toNode({
      // A target's fields are regular expressions, which Flux anchors itself.
      target: {
        group: id.group === '' ? CORE_GROUP : literally(id.group),
        kind: literally(id.kind),
        name: literally(id.name),
        namespace: id.namespace === '' ? undefined : literally(id.namespace),
      },
      paths: inRemovalOrder(paths).map(toPointer),
    }),
  );
}

function contentOf(entry: Node): EntryContent {
  const text = (key: string): string => fromLiteral(textIn(entry, 'target', key) ?? '');
  const group = text('group') === CORE_GROUP ? '' : text('group');
  return {
    id: { group, kind: text('kind'), namespace: text('namespace'), name: text('name') },
    paths: textsIn(entry, 'paths'),
  };
}

const DRIFT_DETECTION = ['spec', 'driftDetection'];

const helmRelease: HolderKind = {
  group: 'helm.toolkit.fluxcd.io',
  kind: 'HelmRelease',
  list: [...DRIFT_DETECTION, SETTING],
  defaultNamespace: (holder) => holder.text('spec', 'targetNamespace') ?? holder.namespace,
  activate({ holder, ignored }, report) {
    const field = [...DRIFT_DETECTION, 'mode'];
    const about = { resource: holder, field };
    const mode = holder.text(...field);
    if (mode === 'disabled') {
      report('entries-switched-off', { ...about, setting: '"disabled"', consequence: 'Flux reads no entry.' });
    } else if (mode === undefined) {
      // "enabled" would also start reverting every other change in the cluster, which is the user's to decide.
      holder.set(field, 'warn');
      const effect = 'Flux now reads the entries; "enabled" would also correct the drift that it finds.';
      report('set-for-entries', { ...about, setting: '"warn"', effect });
    }
    const chartSetsSome = ignored.some(({ built, paths }) => paths.some((path) => built.nodeAt(...path)));
    if (chartSetsSome) report('upgrade-still-writes', { resource: holder });
    return [{ field, isMetBy: (each) => (each.text(...field) ?? 'disabled') !== 'disabled' }];
  },
};

const IN_KUSTOMIZATION = ['spec', SETTING];

const kustomization: HolderKind = {
  group: 'kustomize.toolkit.fluxcd.io',
  kind: 'Kustomization',
  list: IN_KUSTOMIZATION,
  renames: { at: () => ['spec'], namespaceKey: 'targetNamespace' },
  defaultNamespace: (holder) => holder.text('spec', 'targetNamespace'),
  // It puts the live value in with a JSON Patch "replace".
  refusesMissingFields: true,
  activate({ holder }, report) {
    // Where the setting is in use already, the cluster has accepted it.
    const isNew = getIn(holder.original, IN_KUSTOMIZATION) === undefined;
    if (isNew) report('needs-flux-2-9', { resource: holder });
    return [];
  },
};

export const flux: Syncer = {
  name: 'flux',
  setting: SETTING,
  holderKinds: [helmRelease, kustomization],
  entries,
  contentOf,
  advise(_, report) {
    report('paste-for-flux');
  },
};
