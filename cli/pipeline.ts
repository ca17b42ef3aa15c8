import { posix } from 'node:path';
import generateInventory from '../functions/generate-inventory';
import type { Resource, Result } from '../lib/krm';
import { getIn, type Node, type Path, textIn, toNode } from '../lib/yaml';
import { FUNCTIONS, stageOf } from './catalog';
import { KPTFILE } from './discover';
import { type Place, Problem } from './finding';
import { readConfigFile } from './read';
import { readSteps, type Step } from './steps';
import type { Workspace } from './workspace';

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
    if (!kptfile?.isKptfile)
      throw new Problem('expected a regular file with apiVersion kpt.dev/v1 and kind Kptfile.', {
        file: workspace.absolute(path),
      });
    this.kptfile = kptfile;
    this.steps = readSteps(kptfile, (field) => this.placeOf(field));
  }

  placeOf(field: Path): Place {
    const { file, line } = this.workspace.placeOf(this.kptfile, field);
    return { file, line };
  }

  /** As in kpt, a mutator's config file shows earlier edits and a validator's does not. */
  configOf({ node, field, isValidator }: Step): Node | undefined {
    const configPath = textIn(node, 'configPath');
    if (!configPath) return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data: getIn(node, ['configMap']) });
    const fault = (reason: string): Problem =>
      new Problem(`configPath "${configPath}" ${reason}.`, this.placeOf([...field, 'configPath']));
    if (/^(\/|\.\.(\/|$))/.test(posix.normalize(configPath))) throw fault('leads out of the package');
    const path = posix.join(this.folder, configPath);
    if (!this.workspace.confine(path)) throw fault('does not exist');
    const [config, ...others] = this.workspace.resourcesIn(path);
    if (others.length > 0) throw fault('must hold exactly one object');
    if (config) return isValidator ? config.original : config.node;
    return readConfigFile(this.workspace.absolute(path));
  }

  /** What keeps the first render from being the last. */
  get orderWarnings(): Result[] {
    const mutators = this.steps.filter(({ isValidator }) => !isValidator);
    const stage = ({ fn }: Step): number => (fn ? stageOf(fn) : -1);
    const warning = (message: string, { field }: Step): Result => ({
      severity: 'warning',
      message,
      resource: this.kptfile,
      field,
    });
    const warnings = mutators
      .filter(({ fn }) => fn === generateInventory && this.folder !== '.')
      .map((step) =>
        warning('generate-inventory belongs in the root package only: applying the root ignores this inventory.', step),
      );
    for (const [position, step] of mutators.entries()) {
      const earlier = mutators.slice(0, position).find((each) => stage(each) > stage(step));
      if (!earlier) continue;
      const order = ['other steps', ...FUNCTIONS.map(({ settings }) => settings.name)].join(', ');
      return [
        ...warnings,
        warning(
          `"${step.label}" should come before "${earlier.label}", or a second render may change more. The order is: ${order}.`,
          step,
        ),
      ];
    }
    return warnings;
  }
}
