import { type Config, settings } from '../../generated/retain-live-fields';
import {
  byText,
  type Context,
  count,
  defineFunction,
  groupBy,
  InputError,
  type Report,
  suggestion,
} from '../../lib/krm';
import { Retention, type Target } from '../../lib/kube/retention/retention';
import { isSnapshot, Snapshot } from '../../lib/kube/snapshot';
import { retainInPlace } from './in-place';
import { Ledger } from './ledger';
import { liveValues, OWNERSHIP } from './live-values';
import { retainInOverrides } from './overrides';

function chooseSnapshots({ items, config: { cluster } }: Context<Config>): Snapshot[] {
  const snapshots = items
    .filter(isSnapshot)
    .map((item) => new Snapshot(item))
    .sort((a, b) => byText(a.cluster, b.cluster));
  for (const [first, second] of groupBy(snapshots, (snapshot) => snapshot.cluster).values()) {
    if (!second) continue;
    const files = `${first.resource.file} and ${second.resource.file}`;
    throw new InputError(
      `${files} are both snapshots of cluster "${first.cluster}"; delete the older one.`,
      second.resource,
    );
  }
  const chosen = snapshots.filter((snapshot) => snapshot.cluster === (cluster ?? snapshot.cluster));
  if (cluster !== undefined && chosen.length === 0) {
    const known = snapshots.map((snapshot) => snapshot.cluster);
    throw new InputError(
      `the package has no LiveSnapshot of cluster "${cluster}"; it has ${known.join(', ') || 'none'}.${suggestion(cluster, known)}`,
    );
  }
  return chosen;
}

/** Returns whether any snapshot holds the object. */
function retainOrdinary(
  retention: Retention,
  target: Target,
  ledger: Ledger,
  snapshots: readonly Snapshot[],
  report: Report,
): boolean {
  let seen = false;
  for (const snapshot of snapshots) {
    const live = snapshot.find(target.resource);
    if (!live) continue;
    seen = true;
    const values = liveValues(target, live, [OWNERSHIP, ...retention.claims(target, live, snapshot.cluster)], report);
    if (snapshots.length === 1)
      retainInPlace(ledger, values, [OWNERSHIP, ...retention.claims(target, target.manifest)]);
    else if (values.length > 0) {
      const clusters = snapshots.map(({ cluster }) => cluster).join(', ');
      throw new InputError(
        `a manifest can hold the live values of only one cluster; set cluster to one of ${clusters}.`,
        target.resource,
      );
    }
  }
  return seen;
}

function retainFederated(
  retention: Retention,
  target: Target,
  ledger: Ledger,
  snapshots: readonly Snapshot[],
  report: Report,
): boolean {
  const { resource, manifest } = target;
  // The wrapper itself lives on the host cluster, where kpt may own it.
  const wrapper = snapshots.map((snapshot) => snapshot.find(resource)).find(Boolean);
  if (wrapper)
    retainInPlace(ledger, liveValues({ resource, manifest: resource }, wrapper, [OWNERSHIP], report), [OWNERSHIP]);

  let seen = false;
  for (const snapshot of snapshots) {
    const live = snapshot.find(manifest);
    if (!live) continue;
    seen = true;
    const values = liveValues(target, live, retention.claims(target, live, snapshot.cluster), report);
    retainInOverrides(ledger, target, snapshot.cluster, values, report);
  }
  return seen;
}

export default defineFunction({
  settings,
  run(context) {
    const { items, targets, config, report } = context;
    const retention = new Retention(config, items);
    const snapshots = chooseSnapshots(context);
    if (snapshots.length === 0) {
      report.warning('the package has no LiveSnapshot, so nothing is retained; make one with "truce snapshot".');
      return;
    }
    let [fields, objects, unseen] = [0, 0, 0];
    for (const resource of targets) {
      const target = retention.target(resource);
      const ledger = new Ledger(resource, target.retained());
      if (!(target.isWrapper ? retainFederated : retainOrdinary)(retention, target, ledger, snapshots, report))
        unseen++;
      const retained = ledger.close();
      fields += retained;
      objects += Math.sign(retained);
    }
    report.summary(
      `${count(objects, 'object holds', 'objects hold')} ${count(fields, 'live value')}; ${count(unseen, 'object is', 'objects are')} in no snapshot.`,
    );
  },
});
