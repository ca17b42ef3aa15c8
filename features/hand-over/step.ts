/** strip-retained-fields, with the live objects in place of git and the inventory to say what is held. */
import { describeFights } from '../../functions/strip-retained-fields/fight';
import { HoldByFiles, type Reset } from '../../functions/strip-retained-fields/hold';
import { strip } from '../../functions/strip-retained-fields/strip';
import { settings as schema } from '../../generated/strip-retained-fields';
import { defineFunction, type KrmFunction } from '../../lib/sdk';
import type { Resource } from '../../lib/krm';
import { variantsInCluster } from '../../lib/repo/layout/arrivals';
import type { Cluster } from './cluster';
import { messages, type Run } from './messages';
import { prepareOtherFields } from './other-fields';

/** Every deployment of the file is asked, so that one run prints all the commands. */
function isHeld(run: Run, cluster: Cluster, reset: Reset): boolean {
  const { resource } = reset.target;
  const variants = variantsInCluster(resource, run.deployments);
  const answers = variants.map((variant) => cluster.prepare(run, variant, reset.path, { isInGit: true }));
  if (answers.includes('not yet')) return true;
  run.report('removed', { resource, ...describeFights([reset]) });
  return false;
}

export function handOverStep(cluster: Cluster): KrmFunction {
  return defineFunction({
    name: 'strip-retained-fields',
    settings: schema,
    messages: messages.table,
    stage: 'retention',
    run(whole) {
      const { layout, caller, settings, targets } = whole;
      // Part of a package is read with all the rest, but only what the user has named is edited.
      const isGiven = (resource: Resource): boolean => caller.holds?.(layout.pathOf(resource) ?? '') ?? true;
      prepareOtherFields(whole, cluster, isGiven);
      const run = { ...whole, targets: targets.filter(isGiven), settings: { ...settings, reportOnly: false } };
      // A template is no live object, and no command could help it.
      const ofTemplates = new HoldByFiles(run);
      strip(run, (reset) => (reset.target.template ? ofTemplates.holds(reset) : isHeld(run, cluster, reset)));
    },
  });
}
