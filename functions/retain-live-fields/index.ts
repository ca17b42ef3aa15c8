import { settings as schema } from '../../generated/retain-live-fields';
import { count } from '../../lib/krm';
import { defineFunction } from '../../lib/sdk';
import { Retention } from '../../lib/kube/retention/retention';
import { emptySnapshotFiles } from './empty-snapshots';
import { messages } from './messages';
import { Retainer } from './retainer';
import { Snapshots } from './snapshots';

export default defineFunction({
  name: 'retain-live-fields',
  settings: schema,
  messages: messages.table,
  stage: 'retention',
  setsOwnedFieldsOf: () => true,
  run(run) {
    const { items, targets, settings, report } = run;
    const emptyFiles = emptySnapshotFiles(run);
    for (const file of emptyFiles) report('empty-snapshot', { file });
    if (emptyFiles.length > 0) return;
    const retention = new Retention(settings, items);
    const snapshots = new Snapshots(run);
    if (snapshots.isEmpty) {
      report('no-snapshot');
      return;
    }
    const retainers = targets.map((resource) => new Retainer(run, retention, snapshots.for(resource), resource));
    const valuesHeld = retainers.map((retainer) => retainer.retain()).filter((values) => values > 0);
    for (const miss of retention.pathSlips.all) report('path-near-miss', miss);
    const total = valuesHeld.reduce((sum, values) => sum + values, 0);
    const unseen = retainers.filter(({ isInSomeSnapshot }) => !isInSomeSnapshot);
    report('retained', {
      objects: count(valuesHeld.length, 'object'),
      values: count(total, 'live value'),
      unseen: count(unseen.length, 'object'),
    });
  },
});
