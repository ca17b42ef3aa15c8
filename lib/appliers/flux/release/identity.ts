/** What makes a HelmRelease's release the same one. If any of it changes, Flux uninstalls the old release first. */
import type { Resource } from '../../../krm';
import { sha256 } from '../../../kube/names';
import type { Facts } from '../../site';
import { settingIn } from '../setting';

const MAX_NAME_LENGTH = 53;
const HASH_LENGTH = 12;

function shortened(name: string): string {
  if (name.length <= MAX_NAME_LENGTH) return name;
  const suffix = `-${sha256(name).slice(0, HASH_LENGTH)}`;
  return name.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
}

export function releaseNameOf(holder: Resource): string {
  const target = holder.text('spec', 'targetNamespace');
  return shortened(
    settingIn(holder.node, 'spec', 'releaseName') ?? (target ? `${target}-${holder.name}` : holder.name),
  );
}

export function releaseNamespaceOf(holder: Resource): string {
  return settingIn(holder.node, 'spec', 'targetNamespace') ?? holder.namespace;
}

function storageNamespaceOf(holder: Resource): string {
  return settingIn(holder.node, 'spec', 'storageNamespace') ?? holder.namespace;
}

function change(what: string, [old, now]: readonly (string | undefined)[]): string | undefined {
  return old && now && old !== now ? `its ${what} changes from ${old} to ${now}` : undefined;
}

export function whyUninstalled(earlier: Resource, holder: Resource, facts: readonly Facts[]): string | undefined {
  const holders = [earlier, holder];
  const chartNames = facts.map(({ chartName }) => chartName);
  const renamesInPlace = holder.text('spec', 'upgrade', 'chartNameChangeStrategy') === 'InPlaceUpdate';
  return (
    change('release name', holders.map(releaseNameOf)) ??
    change('release namespace', holders.map(releaseNamespaceOf)) ??
    change('storage namespace', holders.map(storageNamespaceOf)) ??
    (renamesInPlace ? undefined : change('chart', chartNames))
  );
}
