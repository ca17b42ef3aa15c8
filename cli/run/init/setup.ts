/** Works out and writes the Kptfiles of the given folders, each on its own, so that one failure stops no other. */
import generateInventory from '../../../functions/generate-inventory';
import { resultOf } from '../../../lib/krm';
import { actionOf, type Change } from '../../files/change';
import { enclosingPackages } from '../../files/discover';
import { KPTFILE } from '../../files/kptfile';
import { disk } from '../../files/disk';
import { foldersUp } from '../../files/git';
import { listKptfile } from '../../files/listing';
import { pathFrom } from '../../files/paths';
import { writeChanges } from '../../files/write';
import { unifiedDiff } from '../../output/diff';
import type { FileReport } from '../../output/file-report';
import { type Finding, toFinding } from '../../output/finding';
import type { Report } from '../../output/report';
import { uninterrupted } from '../../signals';
import { diffBase } from '../batch';
import { changesFor } from '../changes';
import { creation } from '../manifest';
import { Pipeline } from '../pipeline';
import { Surroundings } from '../surroundings';
import { Workspace } from '../workspace';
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
  private readonly surroundings = new Surroundings(disk, []);

  constructor(
    private readonly chosen: readonly ChosenStep[],
    private readonly writes: boolean,
  ) {}

  add(folder: string, report: Report): void {
    const findings: Finding[] = [];
    let change: Change | undefined;
    try {
      const workspace = new Workspace(this.surroundings, listKptfile(disk, folder));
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
    const { surroundings, writes } = this;
    const diff = writes ? undefined : unifiedDiff(change, pathFrom(diffBase({ surroundings, root }), change.file));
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
