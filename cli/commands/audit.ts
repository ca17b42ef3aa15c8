import generateInventory from '../../functions/generate-inventory';
import { settings } from '../../generated/generate-inventory';
import { count, describeId, readConfig, Report } from '../../lib/krm';
import { identityOf, rootInventories } from '../../lib/kube/inventory/inventory';
import { findMembers, idKey, type ScopeSettings } from '../../lib/kube/inventory/members';
import type { Command } from '../arguments';
import { Exit } from '../batch';
import { resolveArgument, rootPackages } from '../discover';
import { type Finding, type Place, toFinding } from '../finding';
import { Pipeline } from '../pipeline';
import { createReporter, shortPath } from '../reporter';
import { showProgress } from '../terminal';
import { listFiles } from '../walk';
import { Workspace } from '../workspace';

const CLUSTER = 'krm-truce/cluster';

const SHARED_INVENTORY = `Applying either would prune the other's objects. Run "truce eval generate-inventory DIR -- identity=new name=NAME" on the copy`;
const SHARED_OBJECT = 'Only one inventory can own it. Remove it from one package';

/** Something that only one package per cluster may have. */
interface Claim {
  readonly key: string;
  readonly what: string;
  readonly advice: string;
  readonly place: Place;
}

interface Holder {
  readonly root: string;
  readonly place: Place;
}

/** The settings with which the package's inventory is generated, so that both agree on each object's namespace. */
function scopeSettings(workspace: Workspace, pipeline: Pipeline): ScopeSettings {
  const step = pipeline.steps.find(({ fn }) => fn === generateInventory);
  if (!step) return {};
  const report = new Report();
  const config = readConfig(pipeline.configOf(step), settings, report);
  workspace.report(report.results, pipeline.placeOf(step.field));
  return config ?? {};
}

function claimsOf(workspace: Workspace, pipeline: Pipeline): Claim[] {
  const inventories = rootInventories(workspace.items).flatMap((inventory) => {
    const { name, namespace, id } = identityOf(inventory);
    const names = [name && `the inventory ${namespace}/${name}`, id && `the inventory id ${id}`].filter(Boolean);
    return names.map((what) => ({ key: what, what, advice: SHARED_INVENTORY, place: workspace.placeOf(inventory) }));
  });
  const objects = findMembers(workspace.items, scopeSettings(workspace, pipeline)).map((member) => ({
    key: idKey(member),
    what: describeId(member),
    advice: SHARED_OBJECT,
    place: workspace.placeOf(member.resource),
  }));
  return [...inventories, ...objects];
}

class Register {
  /** The first holder of each key in each cluster. A package that names no cluster may go to any. */
  private readonly holders = new Map<string, Map<string | undefined, Holder>>();

  enter(root: string, cluster: string | undefined, { key, what, advice, place: { file, line } }: Claim): Finding[] {
    const byCluster = this.holders.get(key) ?? new Map<string | undefined, Holder>();
    const rivals = cluster === undefined ? [...byCluster.values()] : [byCluster.get(cluster), byCluster.get(undefined)];
    if (!byCluster.has(cluster)) this.holders.set(key, byCluster.set(cluster, { root, place: { file, line } }));
    const rival = rivals.find((holder) => holder !== undefined && holder.root !== root);
    if (!rival) return [];
    const other = `${shortPath(rival.place.file ?? rival.root)}:${rival.place.line ?? 1}`;
    const message = `${what} is also in another package, at ${other}. ${advice}, or give their Kptfiles different ${CLUSTER} annotations.`;
    return [{ severity: 'error', message, file, line }];
  }
}

export const audit: Command = {
  usage: `truce audit [PATH...] [--format text|json|github]

Looks across root packages (default: all below .) for a shared inventory name or id, and for objects in two packages.
Packages whose Kptfiles carry different ${CLUSTER} annotations do not conflict. Exits 1 on findings.`,
  values: ['format'],
  run({ positionals, rest, format }) {
    const given = [...positionals, ...rest];
    const roots = rootPackages((given.length > 0 ? given : ['.']).map(resolveArgument));
    const reporter = createReporter(format);
    const register = new Register();
    let [conflicts, unread] = [0, 0];
    roots.forEach((root, position) => {
      showProgress(`[${position + 1}/${roots.length}] ${shortPath(root)}`);
      try {
        const workspace = new Workspace(root, listFiles(root, false));
        const pipeline = workspace.failed ? undefined : new Pipeline(workspace, '.');
        const cluster = pipeline?.kptfile.annotation(CLUSTER);
        const found = (pipeline ? claimsOf(workspace, pipeline) : []).flatMap((claim) =>
          register.enter(root, cluster, claim),
        );
        reporter.add([...workspace.findings, ...found]);
        conflicts += found.length;
        if (workspace.failed) unread++;
      } catch (error) {
        reporter.add([toFinding(error, { file: root })]);
        unread++;
      }
    });
    const exitCode = unread > 0 ? Exit.Error : conflicts > 0 ? Exit.Findings : Exit.Success;
    reporter.finish(
      `${count(roots.length, 'package')}: ${count(conflicts, 'conflict')}${unread > 0 ? `; ${unread} could not be read` : ''}.`,
      exitCode,
    );
    return exitCode;
  },
};
