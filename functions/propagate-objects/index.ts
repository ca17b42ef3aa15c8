import { settings as schema } from '../../generated/propagate-objects';
import { count, describeId, some } from '../../lib/krm';
import { defineFunction } from '../../lib/sdk';
import { isPropagated } from '../../lib/kube/copies';
import { kindHoldsData } from '../../lib/kube/data/loss';
import { Absence } from './absence';
import { Copies } from './copies';
import { writeDepthLabels } from './depths';
import { HNC, isNamespace } from './hnc';
import { ManagedKeys } from './managed-keys';
import { messages } from './messages';
import { readModes } from './modes';
import { Namespaces } from './namespaces';
import { place } from './placement';
import { NamespaceTree } from './tree';

const DELETIONS_SHOWN = 20;

export default defineFunction({
  name: 'propagate-objects',
  settings: schema,
  messages: messages.table,
  stage: 'propagation',
  needsWholePackage: true,
  // A copy has its source's record, and so has a recorded field only if that has stayed in the source.
  setsOwnedFieldsOf: (item) => isPropagated(item) && !isNamespace(item),
  run(run) {
    const { items, settings, report } = run;
    const tree = new NamespaceTree(run);
    const modes = readModes(run);
    const absence = new Absence(run, tree);
    const managedLabels = new ManagedKeys(run, tree, 'labels');
    const managedAnnotations = new ManagedKeys(run, tree, 'annotations');
    const namespaces = new Namespaces(run, tree, managedLabels);
    namespaces.generate();
    // Before the copies are placed, so that no selector sees a label that is about to go.
    for (const keys of [managedLabels, managedAnnotations])
      keys.write(namespaces.changeable, namespaces.missing(), absence);
    if (settings.treeLabels) writeDepthLabels(run, tree, namespaces.changeable);

    const distribution = place(run, tree, modes, namespaces);
    const copies = new Copies(run, distribution);
    for (const [key, placement] of distribution.placements) copies.write(key, placement);
    copies.prune(modes, absence);
    const remaining = items.filter((item) => !copies.dropped.has(item));
    namespaces.prune(remaining, absence);
    absence.report();
    const lost = [...namespaces.deleted, ...copies.deleted].filter(kindHoldsData);
    if (lost.length > 0)
      report('prunes-data', { resource: lost[0], members: some(lost.map(describeId), DELETIONS_SHOWN) });

    const deployed = items.filter((item) => item.group === HNC && item.isDeployable);
    if (deployed.length > 0)
      report('deployable-hnc-objects', { resource: deployed[0], objects: count(deployed.length, 'HNC object') });
    report('propagated', {
      namespaces: count(tree.descendants.length, 'descendant namespace'),
      copies: count(copies.total, 'copy', 'copies'),
      // Under kpt, nothing else would tell the user that these are gone.
      deletions:
        copies.dropped.size > 0 ? ` This run deleted ${some([...copies.dropped].map(String), DELETIONS_SHOWN)}.` : '',
    });
  },
});
