/** Runs the user's Helm on a copy of a chart. */
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type HelmJob, Unbuildable } from '../../../appliers/site';
import { once, type Resource } from '../../../krm';
import { secretTextsOf } from '../../../kube/secrets';
import { toMapping } from '../../../yaml';
import { runTool } from '../../programs/tool';
import { pathFrom } from '../../tree/paths';
import { environmentFor } from '../environment';
import { faultOf, secretsIn } from '../failure';
import { type Inputs, pathInside } from '../inputs';
import { objectsOf } from '../objects';
import { contentsOf, Runs } from '../runs';
import { type Contents, inScratch } from '../scratch';
import { addChart, type Download, type RemoteChart, requireFetchable } from './dependencies';
import { type Rendered, renderedIn, templateFinder } from './output';
import { requireHelm } from './program';
import { checkSchemas } from './schemas';

const NO_FILES: Contents = new Map();

/** Where a chart is in the scratch folder, and what has to be fetched to complete it. */
interface Layout {
  readonly chart: string;
  readonly values: readonly string[];
  readonly downloads: readonly Download[];
}

function layOut({ chart, values }: HelmJob, inputs: Inputs, top: string): Layout {
  const valuesPaths = values.map((file, position) => {
    const path = `.values/${position}/${file.origin === undefined ? 'values' : pathFrom(top, file.origin)}`;
    inputs.add(path, file);
    return path;
  });
  if ('repository' in chart) {
    requireFetchable(inputs, chart, `its chart ${chart.name} is remote`);
    return { chart: 'chart.tgz', values: valuesPaths, downloads: [{ chart, path: 'chart.tgz' }] };
  }
  const folder = pathInside('.', chart.folder);
  if (folder === undefined) throw new Unbuildable('broken', `${chart.folder} is outside the repository`);
  // At the top, the chart would have the values files for its own.
  const copy = folder === '.' ? 'chart' : folder;
  return { chart: copy, values: valuesPaths, downloads: addChart(inputs, chart.source, folder, copy) };
}

/** Leaves the path that a values file has in the repository. */
function abridge(message: string): string {
  return message.replace(/\.values\/\d+\//g, '');
}

/** As in `--set=db.password=x`. */
function secretsInFlags(flags: readonly string[]): string[] {
  return flags.flatMap((flag) => {
    const [, name, value] = /^--set[\w-]*=([^=]*)=(.*)/s.exec(flag) ?? [];
    return name === undefined ? [] : secretTextsOf(toMapping({ name, value }));
  });
}

export class Helm {
  private readonly program = once(requireHelm);
  private readonly archives = new Runs<Buffer>();
  private readonly runs = new Runs<readonly Rendered[]>();

  constructor(private readonly top: string) {}

  /** Fills `inputs`, and gives the way to build from them if they have no fault. */
  prepare(job: HelmJob, inputs: Inputs): () => Promise<Resource[]> {
    let layout: Layout = { chart: '', values: [], downloads: [] };
    inputs.attempt(() => {
      layout = layOut(job, inputs, this.top);
    });
    return () => this.build(job, layout, inputs);
  }

  private async build(job: HelmJob, layout: Layout, inputs: Inputs): Promise<Resource[]> {
    const contents = contentsOf(inputs);
    for (const { chart, path } of layout.downloads) {
      const { repository, name, version } = chart;
      contents.set(path, await this.archives.resultOf([repository, name, version], NO_FILES, () => this.pull(chart)));
    }
    const settings = [layout.chart, job.release, job.namespace, job.flags];
    const rendered = await this.runs.resultOf(settings, contents, () => this.template(job, layout, contents, inputs));
    const fileOf = templateFinder(inputs.files, layout.chart);
    return rendered.flatMap(({ template, documents }) => objectsOf(documents, template && fileOf(template)));
  }

  private async pull({ repository, name, version }: RemoteChart): Promise<Buffer> {
    const file = this.program();
    const isInRegistry = repository.startsWith('oci://');
    const chart = isInRegistry
      ? ['--', `${repository.replace(/\/$/, '')}/${name}`]
      : [`--repo=${repository}`, '--', name];
    return inScratch(NO_FILES, async (scratch) => {
      mkdirSync(scratch.files);
      const args = ['pull', `--destination=${scratch.files}`, ...(version ? [`--version=${version}`] : []), ...chart];
      const ending = await runTool({ file, args }, environmentFor(scratch, true));
      const [archive] = readdirSync(scratch.files);
      if (ending.exitCode === 0 && archive !== undefined) return readFileSync(join(scratch.files, archive));
      throw faultOf({ program: 'helm', ending, scratch, secrets: [], isOfFetching: true });
    });
  }

  private async template(job: HelmJob, layout: Layout, contents: Contents, inputs: Inputs): Promise<Rendered[]> {
    const file = this.program();
    checkSchemas(contents, inputs);
    return inScratch(contents, async (scratch) => {
      const values = layout.values.map((path) => `--values=${join(scratch.files, path)}`);
      const namespace = job.namespace === '' ? [] : [`--namespace=${job.namespace}`];
      const args = [
        'template',
        ...namespace,
        ...values,
        ...job.flags,
        '--',
        job.release,
        join(scratch.files, layout.chart),
      ];
      const ending = await runTool({ file, args }, environmentFor(scratch, inputs.usesNetwork));
      if (ending.exitCode === 0 && !ending.exceeded) return renderedIn(ending.stdout);
      const secrets = [...secretsIn(contents, inputs.secretFiles), ...secretsInFlags(job.flags)];
      const isOfFetching = inputs.usesNetwork && ending.stderr.includes('failing loading "http');
      throw faultOf({ program: 'helm', ending, scratch, secrets, isOfFetching, abridge });
    });
  }
}
