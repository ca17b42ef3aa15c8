import { posix } from 'node:path';
import generateInventory from '../../functions/generate-inventory';
import type { Resource, Result } from '../krm';
import { getIn, type Node, type Path, textIn, toNode } from '../yaml';
import { existsInside } from '../repo/tree/confine';
import { KPTFILE } from '../repo/packages/kptfile';
import { readConfigFile } from '../repo/read/read';
import type { FilePlace } from '../../cli/output/finding';
import { stageOf } from '../../features/catalog';
import { messages } from './pipeline/messages';
import { readSteps, type Step } from './steps';
import type { Workspace } from '../repo/workspace';

function leadsOutside(path: string): boolean {
  return posix.isAbsolute(path) || posix.normalize(path).split('/')[0] === '..';
}

/** One package's Kptfile, inside a workspace. */
export class Pipeline {
  readonly kptfile: Resource;
  readonly steps: readonly Step[];

  constructor(
    private readonly workspace: Workspace,
    /** From the workspace's root. */
    readonly folder: string,
  ) {
    const path = posix.join(folder, KPTFILE);
    const [kptfile] = workspace.resourcesIn(path);
    if (!kptfile?.isKptfile) throw messages.failure('not-a-kptfile', { file: workspace.absolute(path) });
    this.kptfile = kptfile;
    this.steps = readSteps(kptfile, (field) => this.placeOf(field));
  }

  get mutators(): Step[] {
    return this.steps.filter(({ isValidator }) => !isValidator);
  }

  placeOf(field: Path): FilePlace {
    return this.workspace.placeOf(this.kptfile, field);
  }

  /** As in kpt, a mutator's config file shows earlier edits and a validator's does not. */
  configOf({ node, field, isValidator }: Step): Node | undefined {
    const { workspace } = this;
    const configPath = textIn(node, 'configPath');
    if (!configPath) return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data: getIn(node, ['configMap']) });

    const invalid = (fault: string): Error =>
      messages.failure('invalid-config-path', { ...this.placeOf([...field, 'configPath']), path: configPath, fault });
    if (leadsOutside(configPath)) throw invalid('leads out of the package');
    const path = posix.join(this.folder, configPath);
    if (!existsInside(workspace.tree, workspace.root, path)) throw invalid('does not exist');
    const [config, ...others] = workspace.resourcesIn(path);
    if (others.length > 0) throw invalid('must hold exactly one object');
    if (!config) return readConfigFile(workspace.tree, workspace.absolute(path));
    return isValidator ? config.original : config.node;
  }

  /** What keeps the first render from being the last. */
  get orderWarnings(): Result[] {
    const { kptfile: resource, mutators } = this;
    const misplaced = this.folder === '.' ? [] : mutators.filter(({ fn }) => fn === generateInventory);
    const warnings = misplaced.map(({ field }) => messages.result('inventory-in-subpackage', { resource, field }));
    for (const [position, { fn, label, field }] of mutators.entries()) {
      const earlier = mutators.slice(0, position).find((each) => stageOf(each.fn) > stageOf(fn));
      if (!earlier) continue;
      return [...warnings, messages.result('step-order', { resource, field, step: label, earlier: earlier.label })];
    }
    return warnings;
  }
}
