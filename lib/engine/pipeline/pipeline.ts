import { posix } from 'node:path';
import { shape as ownStepShape } from '../../../generated/kptfile-own-step';
import { shape as pipelineShape } from '../../../generated/kptfile-pipeline';
import { shape as topLevelShape } from '../../../generated/kptfile-top-level';
import { InputError, type Place, readConfig, type Resource, type Result, type Settings } from '../../krm';
import { inputFilterOf } from '../../kube/kptfile-step';
import { existsInside, KPTFILE, readConfigFile, slashed, unlessUnreadable, type Workspace } from '../../repo';
import { getIn, type Node, type Path, textIn, toNode } from '../../yaml';
import type { Consent } from '../foreign/consent';
import { byStage, type Stage, type Step } from '../step';
import type { Catalog } from './catalog';
import { messages } from './messages';
import { requireShape } from './shape';
import { builtInStepFor, foreignStepFor } from './step-kinds';

export interface PipelineEntry {
  /** The program or image as the Kptfile gives it. */
  readonly label: string;
  /** Undefined if it is somebody else's function. */
  readonly step: Step | undefined;
  readonly stage: Stage;
  readonly isValidator: boolean;
  readonly node: Node;
  readonly field: Path;
}

function leadsOutside(path: string): boolean {
  return posix.isAbsolute(path) || posix.normalize(path).split('/')[0] === '..';
}

/** One package's Kptfile, inside a workspace. */
export class Pipeline {
  /** The absolute path of the Kptfile. */
  readonly file: string;
  readonly kptfile: Resource;
  readonly mutators: readonly PipelineEntry[];
  /** Mutators, then validators. */
  readonly entries: readonly PipelineEntry[];

  constructor(
    private readonly workspace: Workspace,
    private readonly catalog: Catalog,
    /** From the workspace's root. */
    readonly folder = '.',
  ) {
    const path = posix.join(folder, KPTFILE);
    this.file = workspace.absolute(path);
    const [kptfile] = workspace.resourcesIn(path);
    if (!kptfile?.isKptfile) throw messages.failure('not-a-kptfile', { file: this.file });
    this.kptfile = kptfile;
    requireShape(kptfile, [], topLevelShape, this.placeOf);
    requireShape(kptfile, ['pipeline'], pipelineShape, this.placeOf);
    this.mutators = this.readEntries('mutators');
    this.entries = [...this.mutators, ...this.readEntries('validators')];
  }

  readonly placeOf = (field: Path): Place => this.workspace.placeOf(this.kptfile, field);

  private readEntries(list: 'mutators' | 'validators'): PipelineEntry[] {
    return this.kptfile.list('pipeline', list).map((node, position) => {
      const field = ['pipeline', list, position];
      const label = (textIn(node, 'exec') ?? textIn(node, 'image') ?? '').trim();
      const step = this.stepAt(node, field);
      const stage = step?.stage ?? 'foreign';
      if (step) requireShape(this.kptfile, field, ownStepShape, this.placeOf);
      return { label, step, stage, isValidator: list === 'validators', node, field };
    });
  }

  private stepAt(node: Node, field: Path): Step | undefined {
    try {
      return builtInStepFor(node, this.catalog);
    } catch (error) {
      throw error instanceof InputError ? error.at(this.placeOf(field)) : error;
    }
  }

  /** Undefined for an entry that has to be skipped. */
  stepToRun({ step, node, field }: PipelineEntry, consent: Consent): Step | undefined {
    if (step) return step;
    const packageFolder = slashed(this.workspace.absolute(this.folder));
    const configFolder = posix.dirname(textIn(node, 'configPath') ?? '');
    const foreign = foreignStepFor(node, consent, {
      packageFolder,
      configFolder,
      hasSelectors: inputFilterOf(node) !== undefined,
    });
    if (foreign) requireShape(this.kptfile, field, ownStepShape, this.placeOf);
    return foreign;
  }

  /** As in kpt, a mutator's config file shows earlier edits and a validator's does not. */
  configOf({ node, field, isValidator }: PipelineEntry): Node | undefined {
    const { workspace } = this;
    const configPath = textIn(node, 'configPath');
    if (!configPath) return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data: getIn(node, ['configMap']) });

    const invalid = (fault: string): Error =>
      messages.failure('invalid-config-path', { ...this.placeOf([...field, 'configPath']), path: configPath, fault });
    if (leadsOutside(configPath)) throw invalid('It leads out of the package.');
    const path = posix.join(this.folder, configPath);
    if (!existsInside(workspace.tree, workspace.root, path)) throw invalid('It does not exist.');

    const [config, ...others] = workspace.resourcesIn(path);
    if (others.length > 0) throw invalid('It must hold exactly one object.');
    if (!config) return readConfigFile(workspace.tree, workspace.absolute(path));
    return isValidator ? config.original : config.node;
  }

  /** A step that is skipped is not failed for its config. */
  configOfSkipped(entry: PipelineEntry): Node | undefined {
    return unlessUnreadable(() => this.configOf(entry));
  }

  /** The settings of the first entry that runs a function, for a command that has to agree with it. */
  settingsOf<Config>(settings: Settings<Config>): { readonly config?: Config; readonly errors: readonly Result[] } {
    const entry = this.entries.find(({ step }) => step?.name === settings.name);
    if (!entry) return { errors: [] };
    const { config, errors } = readConfig(this.configOf(entry), settings);
    return { config, errors: errors.map((error) => ({ ...error, ...this.placeOf(entry.field) })) };
  }

  /** What keeps the first render from being the last. */
  get orderWarnings(): Result[] {
    const { kptfile: resource, mutators } = this;
    const warnings = mutators.flatMap(({ step, field }) =>
      step?.rootOnly && this.folder !== '.'
        ? messages.result('inventory-in-subpackage', { resource, field, name: step.name })
        : [],
    );
    for (const [position, entry] of mutators.entries()) {
      const earlier = mutators.slice(0, position).find((each) => byStage(each, entry) > 0);
      if (!earlier) continue;
      const details = { resource, field: entry.field, step: entry.label, earlier: earlier.label };
      return [...warnings, messages.result('step-order', details)];
    }
    return warnings;
  }
}
