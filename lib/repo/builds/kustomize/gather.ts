/** Finds the files that `kustomize build` will read, and makes sure that it reads no others. */
import { posix } from 'node:path';
import { type KustomizeJob, Unbuildable } from '../../../appliers/site';
import { fileAt, fileOfText, KUSTOMIZATION_NAMES, pathIn } from '../../../appliers/source';
import { isInline } from '../../kustomize/kustomization';
import { type Inputs, pathInside } from '../inputs';
import { addressOf } from '../origins';
import { addChart } from './charts';
import { isRemote, type Reading, type References, referencesOfPlugin, resolveFrom } from './references';
import { folded, pluginConfigsIn, type Settings, textOfSettings, textsAt, valuesAt } from './settings';

/** With any other key, a kustomization that gathers plugin configs could change the paths in them. */
const KEYS_OF_GATHERER = [
  ...['apiversion', 'kind', 'metadata', 'resources', 'bases'],
  ...['namespace', 'nameprefix', 'namesuffix', 'commonlabels', 'commonannotations'],
];

/** In the methods, `from` is the path of the kustomization that has `written` in it. */
export class Gathering {
  usesHelm = false;
  /** Each kustomization that it has come across. */
  readonly readings: Reading[] = [];
  private readonly visited = new Set<string>();

  constructor(
    private readonly job: KustomizeJob,
    private readonly inputs: Inputs,
    private readonly read: (bytes: Buffer, path: string) => Reading,
  ) {}

  /** Gives the path of the job's kustomization among the inputs. */
  gather(): string {
    const folder = pathInside('.', this.job.folder);
    if (folder === undefined) throw new Unbuildable('broken', `${this.job.folder} is outside the repository`);
    return this.addKustomization(folder);
  }

  private each<T>(entries: readonly T[], add: (entry: T) => void): void {
    for (const entry of entries) {
      this.inputs.attempt(() => {
        add(entry);
      });
    }
  }

  /** Whether it is remote. */
  private fetches(from: string, written: string): boolean {
    if (!isRemote(written)) return false;
    const url = written.replace(/^git::/i, '');
    this.inputs.needNetwork(`${from} names ${addressOf(url) ?? url.replace(/\?.*/s, '')}`);
    return true;
  }

  private missing(from: string, written: string): Unbuildable {
    return new Unbuildable('broken', `${from} names ${written}, and there is no such file`);
  }

  /** kustomize counts from where a link leads. Gives the path that the kustomization has there. */
  private open(folder: string): { path: string; reading: Reading } {
    const { source } = this.job;
    const [name, second] = KUSTOMIZATION_NAMES.filter((each) => fileAt(source, pathIn(folder, each)));
    const file = name === undefined ? undefined : fileAt(source, pathIn(folder, name));
    if (name === undefined || !file) throw new Unbuildable('broken', `${folder} has no kustomization`);
    if (second !== undefined) throw new Unbuildable('broken', `${folder} has both ${name} and ${second}`);

    const entry = source(folder);
    const leadsTo = entry?.kind === 'folder' ? entry.leadsTo : undefined;
    const real = pathInside(folder, leadsTo ?? '.') ?? folder;
    const path = pathIn(real, name);
    this.inputs.add(path, file);
    const reading = this.read(file.read(), path);
    this.readings.push(reading);
    this.inputs.files.set(path, fileOfText(reading.text, file.origin));
    if (real !== folder) this.addForwarder(pathIn(folder, name), real, reading);
    return { path, reading };
  }

  /** The copy has no links. In place of one stands a kustomization that includes the folder that it leads to. */
  private addForwarder(path: string, real: string, { settings }: Reading): void {
    const included = [posix.relative(`/${posix.dirname(path)}`, `/${real}`)];
    const forwarder =
      settings.kind === 'Component' ? { kind: 'Component', components: included } : { resources: included };
    this.inputs.files.set(path, fileOfText(JSON.stringify(forwarder)));
  }

  private isFirstVisit(...purpose: readonly string[]): boolean {
    const { size } = this.visited;
    return this.visited.add(purpose.join('\0')).size > size;
  }

  private addKustomization(folder: string): string {
    const { path, reading } = this.open(folder);
    if (!this.isFirstVisit(path)) return path;
    this.each([...reading.resources, ...reading.components], (written) => {
      this.addIncluded(path, written);
    });
    this.each(reading.plugins, (written) => {
      this.addPlugins(path, written, path);
    });
    this.addReferences(path, reading.references);
    this.each(valuesAt(reading.settings, 'helmChartInflationGenerator'), () => {
      throw new Unbuildable('out-of-reach', `${path} has helmChartInflationGenerator, which helmCharts has replaced`);
    });
    return path;
  }

  private addIncluded(from: string, written: string): void {
    const path = resolveFrom(from, written);
    if (this.fetches(from, written)) return;
    const entry = this.job.source(path);
    if (!entry) throw new Unbuildable('broken', `${from} names ${written}, which is not there`);
    if (entry.kind === 'file') this.inputs.add(path, entry);
    else this.addKustomization(path);
  }

  private addFile(from: string, written: string): void {
    const path = resolveFrom(from, written);
    if (this.fetches(from, written)) return;
    const file = fileAt(this.job.source, path);
    if (!file) throw this.missing(from, written);
    this.inputs.add(path, file);
  }

  private addReferences(from: string, { files, secretFiles, patches, charts }: References): void {
    this.each([...files, ...secretFiles], (written) => {
      this.addFile(from, written);
    });
    for (const written of secretFiles) this.inputs.secretFiles.add(pathIn(posix.dirname(from), written));
    this.each(patches, (written) => {
      // What fails as a patch is tried as a path.
      resolveFrom(from, written);
      if (isInline(written)) this.fetches(from, written);
      else this.addFile(from, written);
    });
    this.each(charts, (chart) => {
      this.usesHelm = true;
      addChart(this.inputs, this.job, from, chart);
    });
  }

  /** The paths in the configs count from `user`, the kustomization that runs the plugins. */
  private addPlugins(from: string, written: string, user: string): void {
    const path = resolveFrom(from, written);
    if (isRemote(written)) throw new Unbuildable('out-of-reach', `${from} names a remote plugin, and none is run`);
    if (from === user && isInline(written)) {
      this.addConfigs(user, pluginConfigsIn(Buffer.from(written), from));
      return;
    }
    const entry = this.job.source(path);
    if (!entry) throw this.missing(from, written);
    if (!this.isFirstVisit(path, user)) return;
    if (entry.kind === 'folder') {
      this.addGatherer(path, user);
      return;
    }
    this.inputs.add(path, entry);
    const configs = pluginConfigsIn(entry.read(), path);
    this.inputs.files.set(path, fileOfText(textOfSettings(configs), entry.origin));
    this.addConfigs(user, configs);
  }

  private addGatherer(folder: string, user: string): void {
    const { path, reading } = this.open(folder);
    this.each(reading.resources, (written) => {
      this.addPlugins(path, written, user);
    });
    if (Object.keys(reading.settings).every((key) => KEYS_OF_GATHERER.includes(folded(key)))) return;
    this.addKustomization(folder);
    throw new Unbuildable('out-of-reach', `${path} edits the configs of plugins, which hides the files that they read`);
  }

  private addConfigs(user: string, configs: readonly Settings[]): void {
    this.each(configs, (config) => {
      if (config.apiVersion !== 'builtin') {
        const [kind = 'without a kind'] = textsAt(config, 'kind');
        throw new Unbuildable('out-of-reach', `${user} needs the plugin ${kind}, and none is run`);
      }
      this.addReferences(user, referencesOfPlugin(config));
    });
  }
}
