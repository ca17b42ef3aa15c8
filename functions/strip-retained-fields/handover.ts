import { type Resource, shellCommand } from '../../lib/krm';
import { isPlaceholder } from '../../lib/kube/retention/ca-bundle';
import { autoscaledReplicas } from '../../lib/kube/retention/rules';
import type { Removal } from './plan';

/** An applier deletes a field that it applied before and no longer finds. For these two, that is an outage. */
export function handoverWarning(
  resource: Resource,
  removals: readonly Removal[],
  isWrapper: boolean,
): string | undefined {
  const bundles = removals.filter(({ path }) => path.at(-1) === 'caBundle');
  const replicas = removals.some(({ path, rule }) => rule === autoscaledReplicas || path.at(-1) === 'replicas');
  if (bundles.length === 0 && !replicas) return undefined;
  if (isWrapper)
    return 'KubeFed replaces whole objects, so it still erases the live value; add retain-live-fields to put that in.';

  const real = bundles.some(({ path }) => !isPlaceholder(resource.get(...path)));
  const certificate = real ? 'It held a real certificate, which is lost if it was an extra CA. ' : '';
  const harm = replicas ? 'erases the live value, dropping the workload to one pod,' : 'erases the live value';
  const { path } = resource.location;
  const where = path === undefined ? 'pipe the stripped manifest into' : "run, in the package's folder";
  // `-` alone would mean stdin, and a comma several files.
  const file = path?.replace(/^-/, './-').replace(/^.*[,"].*$/s, (name) => `"${name.replaceAll('"', '""')}"`) ?? '-';
  const command = shellCommand(['kubectl', 'apply', 'set-last-applied', '--create-annotation', '-f', file]);
  return `${certificate}If it was applied before, the first apply ${harm} unless ownership is handed over first. For that, ${where}: ${command}`;
}
