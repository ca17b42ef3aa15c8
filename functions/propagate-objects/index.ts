import { settings } from '../../generated/propagate-objects';
import { count } from '../../lib/krm';
import { defineFunction } from '../../lib/kube/function';
import { Absence } from './absence';
import { Copies } from './copies';
import { warnInHierarchicalRepository, writeDepthLabels } from './depths';
import { HNC } from './hnc';
import { messages } from './messages';
import { readModes } from './modes';
import { Namespaces } from './namespaces';
import { findSources, place } from './placement';
import { Tree } from './tree';

export default defineFunction({
  settings,
  messages,
  needsWholePackage: 'it would delete good copies',
  run(run) {
    const { items, config, report } = run;
    const tree = new Tree(items, report);
    const modes = readModes(run);
    const namespaces = new Namespaces(run, tree);
    namespaces.generate();
    if (config.treeLabels) {
      for (const object of namespaces.changeable) writeDepthLabels(tree, object);
      warnInHierarchicalRepository(run, namespaces.changeable);
    }

    const sources = findSources(run, tree, modes);
    const plan = place(sources, tree, namespaces);
    const copies = new Copies(run);
    for (const [key, placement] of plan.placements) copies.write(key, placement);
    const absence = new Absence(run, tree);
    copies.prune(plan, modes, sources.frozen, absence);
    namespaces.prune(
      items.filter((item) => !copies.dropped.has(item)),
      absence,
    );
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
