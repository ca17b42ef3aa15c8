/** The work of `truce owners`: a survey of each folder and of the single files, and what they come to together. */
import { count, InputError, type Resource } from '../../lib/krm';
import { manifestsOf } from '../../lib/repo/layout/arrivals';
import type { Variant } from '../../lib/kube/deployment';
import { holdsSecrets } from './describe';
import { hasManagedFields } from './managed-fields';
import { LiveObjects } from './matching';
import { messages } from './messages';
import { ContestSurvey } from './survey';
import { Exit } from '../../cli/exit';
import type { Conclusion } from '../../cli/run/batch';
import { type Inputs, type Part, partsOf } from '../../lib/repo/packages/inputs';
import { type Job, JobFailed } from '../../lib/engine/job';
import { messages as liveMessages } from '../../lib/repo/messages';
import type { Checkout } from '../../lib/repo/checkout';
import type { Workspace } from '../../lib/repo/workspace';

interface OwnersOptions {
  /** Further managers that write what the manifests say. */
  readonly syncers: readonly string[];
  readonly records: boolean;
}

export class OwnersRun {
  private readonly live: LiveObjects;
  private readonly compared = new Set<Resource>();
  private readonly secretFiles = new Set<string>();
  /** Several of the given overlays may bring in one build of a base's object. The first job to meet it compares it. */
  private readonly firstJobs = new Map<string, Workspace>();
  private contested = 0;
  private unrecorded = 0;
  /** Whether something was left undecided, so that the result is not a clean one. */
  private hasWarnings = false;

  constructor(
    objects: readonly Resource[],
    private readonly options: OwnersOptions,
  ) {
    if (objects.length === 0) throw liveMessages.failure('no-live-objects');
    if (!objects.some(hasManagedFields)) throw messages.failure('no-managed-fields');
    this.live = new LiveObjects(objects);
  }

  jobs(checkout: Checkout, inputs: Inputs): Job[] {
    const parts = partsOf(checkout.tree, inputs);
    const isGiven = (path: string): boolean => parts.some(({ holds }) => holds(path));
    return parts.map((part) => ({
      checkout,
      root: part.root,
      list: part.list,
      run: (workspace) => this.survey(workspace, part, isGiven),
    }));
  }

  private survey(workspace: Workspace, { holds }: Part, isGiven: (path: string) => boolean): readonly Resource[] {
    const { layout, items } = workspace;
    const isSurveyedElsewhere = ({ resource, built, deployment }: Variant): boolean => {
      const path = layout.pathOf(resource) ?? '';
      if (isGiven(path) && !holds(path)) return true;
      const key = [deployment.name, path, built.toString()].join('\0');
      if (!this.firstJobs.has(key)) this.firstJobs.set(key, workspace);
      return this.firstJobs.get(key) !== workspace;
    };
    const { syncers } = this.options;
    const survey = new ContestSurvey(manifestsOf(layout, items, holds), this.live, { syncers, isSurveyedElsewhere });
    workspace.report(survey.results);
    this.contested += survey.contestedFields;
    this.hasWarnings ||= survey.results.some(({ severity }) => severity === 'warning');
    for (const object of survey.compared) this.compared.add(object);
    for (const item of items.filter(holdsSecrets)) this.secretFiles.add(workspace.absolute(workspace.pathOf(item)));
    if (this.options.records) this.record(workspace, survey);
    return items;
  }

  private record(workspace: Workspace, survey: ContestSurvey): void {
    try {
      const results = survey.record();
      workspace.report(results);
      this.unrecorded += results.filter(({ code }) => code === 'not-recorded').length;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Only the workspace knows the file and line of the object that the error is about.
      workspace.report([error.result], { file: workspace.root });
      throw new JobFailed(Exit.Error);
    }
  }

  /** A patch shows the lines around each change, which in these files may be a Secret's values. */
  readonly holdsSecrets = (file: string): boolean => this.secretFiles.has(file);

  /** Once every job has run. `exit` is what they have come to by themselves. */
  readonly conclude = (exit: Exit): Conclusion => {
    const { compared, live, contested, unrecorded } = this;
    const summary = `${compared.size} of ${count(live.size, 'live object')} compared, ${count(contested, 'field')} contested`;
    if (exit !== Exit.Success) return { summary, results: [], exit };
    if (compared.size === 0) return { summary, results: [messages.result('nothing-compared')], exit: Exit.Error };
    const open = this.options.records ? unrecorded : contested;
    const results = this.hasWarnings ? [] : [messages.result('no-contested-field')];
    return { summary, results, exit: open > 0 ? Exit.Findings : Exit.Success };
  };
}
