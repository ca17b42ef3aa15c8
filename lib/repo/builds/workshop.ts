/** Builds units from the versions of a repository, and tells what a build depends on without running it. */
import { type Facts, type HelmJob, type Site, Unbuildable } from '../../appliers/site';
import { pathIn } from '../../appliers/source';
import { memoized, type Resource } from '../../krm';
import { fingerprint } from '../../yaml';
import { pathFrom } from '../tree/paths';
import type { Tree } from '../tree/tree';
import { Helm } from './helm/helm';
import { Inputs } from './inputs';
import { Kustomize } from './kustomize/kustomize';
import { documentsIn, objectsOf } from './objects';
import { branchOf, Origins } from './origins';
import { Places } from './places';
import { Recorder } from './recorder';
import { StandIns } from './stand-ins';
import { sourceOf } from './tree-source';

export type Finder = Site['find'];
export type Build = (site: Site) => Promise<readonly Resource[]>;

/** Two builds give the same if their signatures are equal and none of their files differs. */
export interface Trace {
  /** The absolute, real paths of the files that the build reads, with the links and the unseen submodules on the way. */
  readonly files: ReadonlySet<string>;
  /** Every real path that it has asked about, whether or not anything is there. */
  readonly asked: ReadonlySet<string>;
  /** All else that decides the result. */
  readonly signature: string;
  /** The branches of this repository that it follows, where git shows that. `HEAD` stands for the default one. */
  readonly branches: ReadonlySet<string>;
  readonly facts: Facts;
  /** If that shows without running anything. */
  readonly fault: Unbuildable | undefined;
}

export interface Care {
  /** The build is only searched and not compared, so kustomize need not run for what merely lists files. */
  readonly skims?: boolean;
}

interface Options {
  /** The top of the git repository. Outside git, any folder. */
  readonly top: string;
  readonly trees: readonly Tree[];
  readonly allowsNetwork: boolean;
  /** The submodules that are at different commits in the trees, which show only one of them. */
  readonly changedSubmodules?: readonly string[];
}

function settingsOf({ chart, release, namespace, flags }: HelmJob): unknown[] {
  return ['folder' in chart ? chart.folder : [chart.repository, chart.name, chart.version], release, namespace, flags];
}

/** One serves a whole plan, so that what both sides of a change have in common is done once. */
export class Workshop {
  private readonly origins: Origins;
  private readonly kustomize = new Kustomize();
  private readonly helm: Helm;
  private readonly standIns = new StandIns();
  private readonly placesIn = memoized(
    (tree: Tree) => new Places(tree, this.options.top, this.options.changedSubmodules ?? []),
  );

  constructor(private readonly options: Options) {
    this.helm = new Helm(options.top);
    this.origins = new Origins(options.top, (path) =>
      options.trees.some((tree) => {
        const { kind, submodule } = this.placesIn(tree).at(pathIn('.', path));
        return (kind ?? submodule) !== undefined;
      }),
    );
  }

  /** Throws `Unbuildable`. */
  async build(tree: Tree, build: Build, find: Finder, care: Care = {}): Promise<readonly Resource[]> {
    return build(this.siteFor(tree, find, care));
  }

  async trace(tree: Tree, build: Build, find: Finder): Promise<Trace> {
    const recorder = new Recorder();
    const faults: Unbuildable[] = [];
    try {
      // A unit may make objects by itself, as an ApplicationSet does of the names of folders.
      const objects = await build(this.drySiteFor(tree, find, recorder, faults));
      recorder.note(objects.map(({ node }) => fingerprint(node)));
    } catch (error) {
      if (!(error instanceof Unbuildable)) throw error;
      faults.push(error);
    }
    recorder.note(faults.map(({ message }) => message).sort());
    const { files, asked, signature, branches, facts } = recorder;
    return { files, asked, signature, branches, facts, fault: faults[0] };
  }

  private siteFor(tree: Tree, find: Finder, care: Care, recorder?: Recorder): Site {
    const { top, allowsNetwork } = this.options;
    const source = sourceOf(this.placesIn(tree), recorder);
    async function run(prepare: (inputs: Inputs) => () => Promise<Resource[]>): Promise<Resource[]> {
      const inputs = new Inputs(allowsNetwork);
      const build = prepare(inputs);
      if (inputs.fault) throw inputs.fault;
      return build();
    }
    return {
      find,
      checkOut: (origin) => {
        this.origins.require(origin);
        if (origin.url !== undefined) recorder?.branches.add(branchOf(origin));
        return source;
      },
      report: (facts) => {
        if (recorder) recorder.facts = { ...recorder.facts, ...facts };
      },
      standIn: (name, secret) => this.standIns.wordFor(name, secret),
      objectsIn: (file) => {
        const name = file.origin === undefined ? 'a generated file' : pathFrom(top, file.origin);
        return objectsOf(documentsIn(file.read(), name), file.origin);
      },
      kustomize: (job) => run((inputs) => this.kustomize.prepare(job, inputs, care)),
      helm: (job) => run((inputs) => this.helm.prepare(job, inputs)),
    };
  }

  /** A job's fault goes to `faults` and is not thrown, so that the unit's other jobs are recorded too. */
  private drySiteFor(tree: Tree, find: Finder, recorder: Recorder, faults: Unbuildable[]): Site {
    const site = this.siteFor(tree, find, {}, recorder);
    let position = 0;
    const record = (settings: unknown[], prepare: (inputs: Inputs) => unknown): Promise<Resource[]> => {
      const inputs = new Inputs(this.options.allowsNetwork);
      prepare(inputs);
      recorder.note(++position, ...settings);
      for (const [path, file] of inputs.files) recorder.noteFile(`${position}:${path}`, file);
      if (inputs.fault) faults.push(inputs.fault);
      return Promise.resolve([]);
    };
    return {
      ...site,
      find: async (id, isWanted) => {
        const found = await find(id, isWanted);
        recorder.note(id.group, id.kind, id.namespace, id.name, found && fingerprint(found.node));
        return found;
      },
      objectsIn: (file) => {
        recorder.noteFile(String(++position), file);
        return [];
      },
      kustomize: (job) => record([job.folder, job.enablesHelm], (inputs) => this.kustomize.prepare(job, inputs)),
      helm: (job) => record(settingsOf(job), (inputs) => this.helm.prepare(job, inputs)),
    };
  }
}
