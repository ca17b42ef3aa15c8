/** What helm-controller applies for a HelmRelease. */
import type { Resource } from '../../../krm';
import { isCrd } from '../../../kube/kinds';
import { isTrue, type Mapping } from '../../../yaml';
import { isHook, runsOn } from '../../helm/markers';
import { type Chart, type HelmJob, type Site, Unbuildable } from '../../site';
import { fileAt, filesBelow } from '../../source';
import { withCommonMetadata } from '../common-metadata';
import { type ChartWithValues, findChart } from './chart';
import { releaseNameOf, releaseNamespaceOf } from './identity';
import { postRender } from './post-render';
import { findValues, type Values } from './values';

/** Nothing in a CRD shows where it was in its chart. Its content is remembered, since a plan wraps that anew. */
const chartCrds = new WeakSet<Mapping>();

/** Whether it is from a chart's `crds` folder. Unlike a CRD from a template, it is no part of the release. */
export function isChartCrd(object: Resource): boolean {
  return chartCrds.has(object.original);
}

type Action = 'install' | 'upgrade';
const ACTIONS: readonly Action[] = ['install', 'upgrade'];

export function crdPolicyOf(holder: Resource, action: Action): string {
  const isSkipped = action === 'upgrade' || isTrue(holder.nodeAt('spec', action, 'skipCRDs'));
  return holder.text('spec', action, 'crds') ?? (isSkipped ? 'Skip' : 'Create');
}

export function isRunOn(action: Action, holder: Resource, hook: Resource): boolean {
  return runsOn(action, hook) && !isTrue(holder.nodeAt('spec', action, 'disableHooks'));
}

function jobOf(holder: Resource, { chart, values: base }: ChartWithValues, { files, flags }: Values): HelmJob {
  const skipsSchema = ACTIONS.some((action) => isTrue(holder.nodeAt('spec', action, 'disableSchemaValidation')));
  return {
    chart,
    release: releaseNameOf(holder),
    namespace: releaseNamespaceOf(holder) || 'default',
    values: [...base, ...files],
    flags: skipsSchema ? [...flags, '--skip-schema-validation'] : flags,
  };
}

/** Helm prints both sorts of CRD alike, so only a second run without the `crds` folders tells them apart. */
async function render(
  site: Site,
  holder: Resource,
  job: HelmJob,
): Promise<{ crds: Resource[]; templated: readonly Resource[] }> {
  const takesCrds = ACTIONS.some((action) => crdPolicyOf(holder, action) !== 'Skip');
  const all = await site.helm(takesCrds ? { ...job, flags: [...job.flags, '--include-crds'] } : job);
  if (!takesCrds || !all.some(isCrd)) return { crds: [], templated: all };

  const templated = await site.helm(job);
  const templatedNames = new Set(templated.filter(isCrd).map(({ name }) => name));
  const crds = all.filter((object) => isCrd(object) && !templatedNames.has(object.name));
  for (const { node } of crds) chartCrds.add(node);
  return { crds, templated };
}

/** So that a change to the chart reaches the unit, though it has no build. */
function dependOn(chart: Chart): void {
  if (!('source' in chart)) return;
  for (const path of filesBelow(chart.source, chart.folder)) fileAt(chart.source, path)?.read();
}

async function objectsOf(site: Site, holder: Resource, job: HelmJob): Promise<Resource[]> {
  const { crds, templated } = await render(site, holder, job);
  const sparesHooks = holder.text('spec', 'postRenderStrategy') === 'nohooks';
  const isSpared = (object: Resource): boolean => sparesHooks && isHook(object);
  const patched = await postRender(
    site,
    holder,
    templated.filter((object) => !isSpared(object)),
  );
  const objects = [...patched.map((object) => withCommonMetadata(object, holder)), ...templated.filter(isSpared)];

  // Hooks for tests, rollbacks and uninstalls are not applied with a change.
  const isApplied = (object: Resource): boolean =>
    !isHook(object) || ACTIONS.some((action) => isRunOn(action, holder, object));
  return [...crds, ...objects.filter(isApplied)];
}

export async function buildRelease(holder: Resource, site: Site): Promise<Resource[]> {
  const openChart = await findChart(site, holder);
  const readValues = await findValues(site, holder);
  const chart = openChart();
  let values: Values | undefined;
  try {
    values = readValues();
    return await objectsOf(site, holder, jobOf(holder, chart, values));
  } catch (error) {
    if (!values) {
      dependOn(chart.chart);
      for (const file of chart.values) file.read();
    }
    if (!(values?.hasStandIns && error instanceof Unbuildable && error.fault === 'broken')) throw error;
    throw new Unbuildable('out-of-reach', `without its real secret values, ${error.message}`);
  }
}
