import { settings } from '../../generated/propagate-objects';
import { count } from '../../lib/krm';
import { defineFunction } from '../../lib/engine/function';
import { Absence } from './absence';
import { Copies } from './copies';
import { writeDepthLabels } from './depths';
import { HNC } from './hnc';
import { ManagedKeys } from './managed-keys';
import { messages } from './messages';
import { readModes } from './modes';
import { Namespaces } from './namespaces';
import { findSources, place } from './placement';
import { Tree } from './tree';

export default defineFunction({
  settings,
  messages,
  stage: 'propagation',
  needsWholePackage: 'it would delete good copies',
  run(run) {
    const { items, config, report } = run;
    const tree = new Tree(items, report);
    const types = readModes(run);
    const absence = new Absence(run, tree);
    const managedLabels = new ManagedKeys(run, tree, 'labels');
    const managedAnnotations = new ManagedKeys(run, tree, 'annotations');
    const namespaces = new Namespaces(run, tree, managedLabels);
    namespaces.generate();
    // Before the copies are placed, so that no selector sees a label that is about to go.
    for (const keys of [managedLabels, managedAnnotations])
      keys.write(namespaces.changeable, namespaces.missing(), absence);
    if (config.treeLabels) writeDepthLabels(run, tree, namespaces.changeable);

    const sources = findSources(run, tree, types.modes);
    const distribution = place(sources, tree, namespaces);
    const copies = new Copies(run);
    for (const [key, placement] of distribution.placements) copies.write(key, placement);
    copies.prune({ distribution, types, frozen: sources.frozen, absence });
    const remaining = items.filter((item) => !copies.dropped.has(item));
    namespaces.prune(remaining, absence);
    absence.report();

    const deployed = items.filter((item) => item.group === HNC && item.isDeployable);
    if (deployed.length > 0) {
      const them = deployed.length === 1 ? 'it' : 'them';
      report('deployable-hnc-objects', { resource: deployed[0], objects: count(deployed.length, 'HNC object'), them });
    }
    report('propagated', {
      namespacesHold: count(tree.descendants.length, 'descendant namespace holds', 'descendant namespaces hold'),
      copies: count(copies.total, 'copy', 'copies'),
    });
  },
});
