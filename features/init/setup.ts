/** Works out and writes the Kptfiles of the given folders, each on its own, so that one failure stops no other. */
import generateInventory from '../../functions/generate-inventory';
import { resultOf } from '../../lib/krm';
import { actionOf, type Change } from '../../lib/repo/write/change';
import { enclosingPackages } from '../../lib/repo/packages/discover';
import { KPTFILE } from '../../lib/repo/packages/kptfile';
import { disk } from '../../lib/repo/tree/disk';
import { foldersUp } from '../../lib/repo/git/git';
import { listKptfile } from '../../lib/repo/packages/listing';
import { pathFrom } from '../../lib/repo/tree/paths';
import { writeChanges } from '../../lib/repo/write/write';
import { unifiedDiff } from '../../cli/output/diff';
import type { FileReport } from '../../cli/output/file-report';
import { type Finding, toFinding } from '../../cli/output/finding';
import type { Report } from '../../cli/output/report';
import { uninterrupted } from '../../cli/signals';
import { diffBase } from '../../cli/run/batch';
import { changesFor } from '../../lib/repo/changes';
import { creation } from '../../lib/repo/read/manifest';
import { Pipeline } from '../../lib/engine/pipeline';
import { Checkout } from '../../lib/repo/checkout';
import { Workspace } from '../../lib/repo/workspace';
import type { ChosenStep } from './choice';
import { editKptfile, newKptfile } from './kptfile';
import { messages } from './messages';

/** The folders that have been set up, each with the change to its Kptfile if it needed one. */
export type SetUpFolders = ReadonlyMap<string, Change | undefined>;

/** The change to the Kptfile, which is all that the workspace holds; undefined if it needs none. */
function changeFor(workspace: Workspace, chosen: readonly ChosenStep[]): Change | undefined {
  const file = workspace.absolute(KPTFILE);
  if (!workspace.tree.stat(file)) return creation(file, [newKptfile(workspace.root, chosen)]);
  editKptfile(new Pipeline(workspace, '.'), chosen);
  return changesFor(workspace, workspace.items)[0];
}

class Setup {
  readonly done = new Map<string, Change | undefined>();
  private readonly checkout = new Checkout(disk, []);

  constructor(
    private readonly chosen: readonly ChosenStep[],
    private readonly writes: boolean,
  ) {}

  add(folder: string, report: Report): void {
    const findings: Finding[] = [];
    let change: Change | undefined;
    try {
      const workspace = new Workspace(this.checkout, listKptfile(disk, folder));
      findings.push(...workspace.findings);
      if (!workspace.failed) {
        const { steps, notes } = this.stepsFor(workspace);
        const needed = changeFor(workspace, steps);
        if (needed && this.writes) writeChanges(folder, [needed]);
        change = needed;
        this.done.set(folder, change);
        findings.push(...notes);
      }
    } catch (thrown) {
      findings.push(toFinding(resultOf(thrown), { file: folder }));
    }
    report.add(findings, change ? [this.fileReport(folder, change)] : []);
  }

  /** A subpackage gets no inventory, also where its parent is only about to become a package. */
  private stepsFor(workspace: Workspace): { steps: readonly ChosenStep[]; notes: Finding[] } {
    const { root } = workspace;
    const isSubpackage =
      enclosingPackages(disk, root).some((folder) => folder !== root) ||
      foldersUp(disk, root).some((folder) => this.done.has(folder));
    const leftOut = isSubpackage ? this.chosen.find(({ fn }) => fn === generateInventory) : undefined;
    const details = { file: workspace.absolute(KPTFILE), step: generateInventory.settings.name };
    return {
      steps: this.chosen.filter((step) => step !== leftOut),
      notes: leftOut?.isNamed ? [toFinding(messages.result('inventory-left-out', details))] : [],
    };
  }

  private fileReport(root: string, change: Change): FileReport {
    const { checkout, writes } = this;
    const diff = writes ? undefined : unifiedDiff(change, pathFrom(diffBase({ checkout, root }), change.file));
    return { file: change.file, action: actionOf(change), written: writes, fails: false, diff };
  }
}

/** Parents have to come before their subpackages. Unless it `writes`, the report gets a patch instead. */
export async function setUp(
  folders: readonly string[],
  chosen: readonly ChosenStep[],
  { writes, report }: { readonly writes: boolean; readonly report: Report },
): Promise<SetUpFolders> {
  const setup = new Setup(chosen, writes);
  for (const folder of folders) {
    await uninterrupted(() => {
      setup.add(folder, report);
    });
  }
  return setup.done;
}
