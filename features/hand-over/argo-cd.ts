/** Argo CD would undo any command, so only its Application can keep a field from being reset. */
import { ARGO_GROUP, TRACKING_ID } from '../../lib/appliers/argo-cd';
import { fieldsNamedBy, isAbout } from '../../lib/appliers/argo-cd/ignore-entries';
import type { Caller, Resource } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import type { Layout } from '../../lib/repo/layout/layout';
import { getIn, itemsOf, type Path, startsWith, textOf } from '../../lib/yaml';

/**
 * What Argo CD does about a field, from worst to best. `writes`: it has no ignore entry. `waits`: it has one, and leaves
 * the object alone until something else in it changes. `keeps`: it has one, and every sync keeps the live value.
 */
const STANCES = ['writes', 'waits', 'keeps'] as const;
type Stance = (typeof STANCES)[number];

export interface ArgoCdStance {
  readonly stance: Stance;
  /** Whether the Application is among the live objects. */
  readonly isSeenLive: boolean;
}

function stanceOf(application: Resource, live: Resource, field: Path): Stance {
  const spec = application.kind === 'ApplicationSet' ? ['spec', 'template', 'spec'] : ['spec'];
  const entries = application
    .list(...spec, 'ignoreDifferences')
    .filter((entry) => isAbout(entry, live, live.namespace));
  const expressions = entries.flatMap((entry) =>
    ['jsonPointers', 'jqPathExpressions'].flatMap((key) => itemsOf(getIn(entry, [key]))),
  );
  const isIgnored = expressions
    .flatMap((each) => fieldsNamedBy(textOf(each) ?? '', live) ?? [])
    .some((path) => startsWith(field, path));
  const options = application.list(...spec, 'syncPolicy', 'syncOptions').map(textOf);
  if (isIgnored && options.includes('RespectIgnoreDifferences=true')) return 'keeps';
  return isIgnored && options.includes('ApplyOutOfSyncOnly=true') ? 'waits' : 'writes';
}

/** By the marks on the live object. One that is outside Argo CD's own namespace goes by `NAMESPACE_NAME`. */
function isApplicationOf(live: Resource, candidate: Resource): boolean {
  const marked = live.annotation(TRACKING_ID)?.split(':')[0] ?? live.label('app.kubernetes.io/instance');
  const names = [candidate.name, `${candidate.namespace}_${candidate.name}`];
  return candidate.is(ARGO_GROUP, 'Application') && names.includes(marked ?? '');
}

/** Where an Application may be found. */
export interface Applications {
  readonly layout: Layout;
  readonly caller: Caller;
  /** All the live objects that were given. */
  readonly cluster: readonly Resource[];
}

function inRepository({ files }: Layout, { deployment }: Variant, live: Resource): Resource[] {
  const holder = deployment.build?.holder;
  if (holder?.group === ARGO_GROUP) return [holder];
  const objects = files.mayHoldGroups([ARGO_GROUP]).flatMap((path) => files.read(path)?.resources ?? []);
  return objects.filter((each) => isApplicationOf(live, each));
}

/** The worst of what the Application says in git's last commit and on the cluster, as far as those can be seen. */
export function argoCdStance(
  { layout, caller, cluster }: Applications,
  variant: Variant,
  live: Resource,
  field: Path,
): ArgoCdStance {
  const committed = inRepository(layout, variant, live).flatMap((each) => caller.lastCommitted?.(each) ?? each);
  const onCluster = cluster.filter((each) => isApplicationOf(live, each));
  const stances = [...committed, ...onCluster].map((application) => stanceOf(application, live, field));
  return { stance: STANCES.find((stance) => stances.includes(stance)) ?? 'writes', isSeenLive: onCluster.length > 0 };
}
