import { settings } from '../../generated/propagate-objects';
import { count, defineFunction, LOCAL_CONFIG } from '../../lib/krm';
import { Copies } from './copies';
import { HNC } from './hnc';
import { readModes } from './modes';
import { Namespaces } from './namespaces';
import { findSources, place } from './placement';
import { Tree } from './tree';

export default defineFunction({
  settings,
  needsWholePackage: 'it would delete good copies',
  run(context) {
    const { items, config, report } = context;
    const tree = new Tree(items, report);
    const modes = readModes(context);
    const namespaces = new Namespaces(context, tree);
    namespaces.generate();
    if (config.treeLabels) namespaces.writeTreeLabels();

    const sources = findSources(context, tree, modes);
    const placements = place(sources, tree, namespaces);
    const copies = new Copies(context);
    for (const [key, placement] of placements) copies.write(key, placement);
    copies.prune(placements, modes, sources.unreadable);
    namespaces.prune(items.filter((item) => !copies.dropped.has(item)));

    const deployed = items.filter((item) => item.group === HNC && item.isDeployable);
    if (deployed.length > 0) {
      report.warning(
        `a cluster without HNC would refuse ${count(deployed.length, 'HNC object')} in this package; annotate ${deployed.length === 1 ? 'it' : 'them'} ${LOCAL_CONFIG}: "true".`,
        deployed[0],
      );
    }
    report.summary(
      `${count(tree.descendants.length, 'descendant namespace holds', 'descendant namespaces hold')} ${count(copies.total, 'copy', 'copies')}.`,
    );
  },
});
