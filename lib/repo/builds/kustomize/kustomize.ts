/** Runs the user's kustomize on a copy of the files that it needs. */
import { join, posix } from 'node:path';
import { type KustomizeJob, Unbuildable } from '../../../appliers/site';
import { fileOfText, pathIn, withFile } from '../../../appliers/source';
import { ANNOTATIONS, once, type Resource } from '../../../krm';
import { type Node, Stream, textIn } from '../../../yaml';
import type { Program } from '../../programs/run';
import { findProgram, runTool } from '../../programs/tool';
import { environmentFor } from '../environment';
import { faultOf, secretsIn } from '../failure';
import { requireHelm } from '../helm/program';
import { checkSchemas } from '../helm/schemas';
import { Inputs } from '../inputs';
import { documentsIn, locatedIn, objectsOf } from '../objects';
import { contentsOf, Runs } from '../runs';
import { type Contents, inScratch } from '../scratch';
import { Gathering } from './gather';
import { batchesOf, hasDuplicates, listedObjects } from './lists';
import { type Reading, readingOf } from './references';
import { folded, kustomizationOf, type Settings, textOfSettings, textsAt } from './settings';

const ORIGIN = 'config.kubernetes.io/origin';
const ORIGIN_OPTION = 'originAnnotations';

const FAILED_FETCH = /failed to run '\S*git |hit \S+ timeout|no 'git' program|Get "http|status code \d|helm pull /;

/** Failures that say nothing about the unit. */
function limitIn(stderr: string, usesHelm: boolean): Unbuildable | undefined {
  if (!usesHelm && stderr.includes('must specify --enable-helm')) {
    return new Unbuildable('out-of-reach', 'a remote base of it inflates a chart, which could read any file');
  }
  if (usesHelm && /requires helm V3|unknown shorthand flag: 'c'/.test(stderr)) {
    return new Unbuildable('missing-program', 'this kustomize cannot run Helm 4; install kustomize 5.8.1 or Helm 3');
  }
  return undefined;
}

function findKustomize(): Program | undefined {
  const [kustomize, kubectl] = ['kustomize', 'kubectl'].map(findProgram);
  if (kustomize !== undefined) return { file: kustomize, args: ['build'] };
  return kubectl === undefined ? undefined : { file: kubectl, args: ['kustomize'] };
}

/** kustomize refuses a kustomization that says nothing, and has to go on doing so. */
function askingForOrigins(settings: Settings): Settings {
  const entries = Object.entries(settings);
  if (entries.every(([key, value]) => value === null || ['apiversion', 'kind'].includes(folded(key)))) return settings;
  const others = entries.filter(([key]) => folded(key) !== 'buildmetadata');
  const options = new Set([...textsAt(settings, 'buildMetadata'), ORIGIN_OPTION]);
  return { ...Object.fromEntries(others), buildMetadata: [...options] };
}

/** From the folder that was built. For what a generator has made, the file that configures it. */
function originOf(object: Resource): string | undefined {
  const [origin] = Stream.tryToRead(object.annotation(ORIGIN) ?? '')?.documents ?? [];
  if (textIn(origin, 'repo') !== undefined) return undefined;
  return textIn(origin, 'path') ?? textIn(origin, 'configuredIn');
}

/** kustomize tries each folder as a file first, and reports both failures at every level. */
function abridge(message: string): string {
  return message
    .replace(
      /accumulating resources: accumulation err='accumulating resources from '[^']*': '[^']*' must resolve to a file': /g,
      '',
    )
    .replace(/(recursed accumulation of path '[^']*': )+/g, '$1')
    .replace(/^recursed accumulation of path '([^']*)'/, 'in $1');
}

export class Kustomize {
  private readonly program = once(findKustomize);
  private readonly readings = new Map<string, Reading>();
  private readonly runs = new Runs<readonly Node[]>();

  private readonly read = (bytes: Buffer, path: string): Reading => {
    const key = bytes.toString('latin1');
    const reading = this.readings.get(key) ?? readingOf(kustomizationOf(bytes, path));
    this.readings.set(key, reading);
    return reading;
  };

  /** Fills `inputs`, and gives the way to build from them if they have no fault. */
  prepare(job: KustomizeJob, inputs: Inputs, { skims = false } = {}): () => Promise<Resource[]> {
    const gathering = new Gathering(job, inputs, this.read);
    let root = '';
    inputs.attempt(() => {
      root = gathering.gather();
    });
    return async () =>
      (skims ? listedObjects(gathering.readings, inputs) : undefined) ??
      (await this.buildInBatches(job, root, inputs, gathering.readings)) ??
      this.build(root, inputs, gathering.usesHelm);
  }

  /** Undefined if it has to be built whole. That includes duplicates, on which kustomize has the last word. */
  private async buildInBatches(
    job: KustomizeJob,
    root: string,
    inputs: Inputs,
    readings: readonly Reading[],
  ): Promise<Resource[] | undefined> {
    const [first] = readings;
    const batches = first ? batchesOf(first, readings, inputs) : [];
    if (batches.length === 0) return undefined;
    const builds = batches.map((resources) => {
      const kustomization = fileOfText(
        textOfSettings([{ ...first?.settings, resources }]),
        inputs.files.get(root)?.origin,
      );
      const source = withFile(job.source, root, kustomization);
      return this.prepare({ ...job, source, folder: posix.dirname(root) }, new Inputs(false))();
    });
    const objects = (await Promise.all(builds)).flat();
    return hasDuplicates(objects) ? undefined : objects;
  }

  private async build(root: string, inputs: Inputs, usesHelm: boolean): Promise<Resource[]> {
    const folder = posix.dirname(root);
    const contents = contentsOf(inputs);
    const { settings } = this.read(contents.get(root) ?? Buffer.alloc(0), root);
    contents.set(root, Buffer.from(textOfSettings([askingForOrigins(settings)])));
    const documents = await this.runs.resultOf([root], contents, () => this.run(folder, contents, inputs, usesHelm));

    const objects = objectsOf(documents);
    const keepsOrigins = textsAt(settings, 'buildMetadata').includes(ORIGIN_OPTION);
    for (const object of objects) {
      const path = originOf(object);
      object.relocate(locatedIn(path === undefined ? undefined : inputs.files.get(pathIn(folder, path))?.origin));
      if (!keepsOrigins) object.remove([...ANNOTATIONS, ORIGIN]);
    }
    return objects;
  }

  private async run(folder: string, contents: Contents, inputs: Inputs, usesHelm: boolean): Promise<Node[]> {
    const program = this.program();
    if (!program) {
      const advice = 'install one of them, as https://kubectl.docs.kubernetes.io/installation/ describes';
      throw new Unbuildable('missing-program', `neither kustomize nor kubectl is on the PATH; ${advice}`);
    }
    if (usesHelm) checkSchemas(contents, inputs);
    const ofHelm = usesHelm ? ['--enable-helm', `--helm-command=${requireHelm()}`] : [];
    return inScratch(contents, async (scratch) => {
      const args = [...program.args, join(scratch.files, folder), '--load-restrictor=LoadRestrictionsNone', ...ofHelm];
      const ending = await runTool({ ...program, args }, environmentFor(scratch, inputs.usesNetwork));
      if (ending.exitCode === 0 && !ending.exceeded) return documentsIn(ending.stdout, "kustomize's output");
      const secrets = secretsIn(contents, inputs.secretFiles);
      const isOfFetching = inputs.usesNetwork && FAILED_FETCH.test(ending.stderr);
      throw (
        limitIn(ending.stderr, usesHelm) ??
        faultOf({ program: 'kustomize', ending, scratch, secrets, isOfFetching, abridge })
      );
    });
  }
}
