/** What makes a HelmRelease's release the same one. If any of it changes, Flux uninstalls the old release first. */
import { posix } from 'node:path';
import type { Resource } from '../../../krm';
import { sha256 } from '../../../kube/names';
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

/** A chart in git is taken to have its folder's name, as is Helm's custom. Undefined for one behind a `chartRef`. */
function chartNameOf(holder: Resource): string | undefined {
  const name = posix.basename(holder.text('spec', 'chart', 'spec', 'chart') ?? '.');
  return name === '.' || name.endsWith('.tgz') ? undefined : name;
}

export function whyUninstalled(earlier: Resource, holder: Resource): string | undefined {
  const change = (what: string, read: (each: Resource) => string | undefined): string | undefined => {
    const [old, now] = [earlier, holder].map(read);
    return old && now && old !== now ? `its ${what} changes from ${old} to ${now}` : undefined;
  };
  const renamesInPlace = holder.text('spec', 'upgrade', 'chartNameChangeStrategy') === 'InPlaceUpdate';
  return (
    change('release name', releaseNameOf) ??
    change('release namespace', releaseNamespaceOf) ??
    change('storage namespace', storageNamespaceOf) ??
    (renamesInPlace ? undefined : change('chart', chartNameOf))
  );
}
