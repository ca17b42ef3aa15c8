/** The work of `truce owners`: a survey of each folder, each pipe and the single files, and what they come to together. */
import type { Job, Runner } from '../../lib/engine';
import { count, type Resource, type Result } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { LiveObjects } from '../../lib/kube/live-objects';
import { NO_FILE, originOf } from '../../lib/kube/secrets';
import {
  type Checkout,
  messages as liveMessages,
  type Part,
  printedFile,
  readPrinted,
  Workspace,
} from '../../lib/repo';
import { manifestsOf } from '../../lib/repo/layout/arrivals';
import { Layout } from '../../lib/repo/layout/layout';
import { lineOf } from '../../lib/yaml';
import { messages } from './messages';
import { ContestSurvey } from './survey';

interface OwnersOptions {
  /** Further managers that write what the manifests say. */
  readonly syncers: readonly string[];
  readonly records: boolean;
}

export class OwnersRun {
  private readonly live: LiveObjects;
  private readonly compared = new Set<Resource>();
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
    this.live = new LiveObjects(objects);
  }

  jobs(checkout: Checkout, parts: readonly Part[]): Job[] {
    const isGiven = (path: string): boolean => parts.some(({ holds }) => holds(path));
    return parts.map((part) => ({
      root: part.root,
      open: () => new Workspace(checkout, part.list()),
      run: (runner) => this.survey(runner, part, isGiven),
    }));
  }

  private survey(runner: Runner<Workspace>, { holds }: Part, isGiven: (path: string) => boolean): readonly Resource[] {
    const { source: workspace } = runner;
    const { layout, items } = workspace;
    const isSurveyedElsewhere = ({ resource, built, deployment }: Variant): boolean => {
      const path = layout.pathOf(resource) ?? '';
      if (isGiven(path) && !holds(path)) return true;
      const key = [deployment.name, path, built.toString()].join('\0');
      if (!this.firstJobs.has(key)) this.firstJobs.set(key, workspace);
      return this.firstJobs.get(key) !== workspace;
    };
    const { syncers } = this.options;
    const survey = new ContestSurvey(
      manifestsOf(layout, items, holds),
      this.live,
      syncers,
      isSurveyedElsewhere,
      (variant) => originOf(variant, (each) => workspace.isGitIgnored(each)),
    );
    runner.report(survey.results);
    this.tally(survey);
    if (this.options.records) {
      const results = survey.record();
      runner.report(results);
      this.unrecorded += results.filter(({ code }) => code === 'not-recorded').length;
    }
    return items;
  }

  /** Compares the manifests on stdin or in a pipe. */
  surveyPiped(given: string): Result[] {
    const file = printedFile(given);
    const { resources } = readPrinted(given);
    if (!resources.some(({ isObject }) => isObject)) throw messages.failure('no-piped-manifests', { file });
    const manifests = manifestsOf(Layout.ofItems(resources), resources, () => false);
    const survey = new ContestSurvey(
      manifests,
      this.live,
      this.options.syncers,
      () => false,
      () => NO_FILE,
    );
    this.tally(survey);
    return survey.results.map((result) => {
      const line = result.resource && lineOf(result.resource.original, result.field ?? []);
      return { ...result, file, line };
    });
  }

  private tally({ contests, results, compared }: ContestSurvey): void {
    this.contested += contests.length;
    this.hasWarnings ||= results.some(({ severity }) => severity === 'warning');
    for (const object of compared) this.compared.add(object);
  }

  get summary(): string {
    const { compared, live, contested } = this;
    return `${compared.size} of ${count(live.size, 'live object')} compared, ${count(contested, 'field')} contested`;
  }

  /** Whether a field is contested and, where the user has asked for that, could not be recorded. */
  get hasOpenContest(): boolean {
    return (this.options.records ? this.unrecorded : this.contested) > 0;
  }

  /** What there is to say once every job has succeeded. */
  get conclusion(): Result[] {
    if (this.compared.size === 0) return [messages.result('nothing-compared')];
    return this.hasWarnings ? [] : [messages.result('no-contested-field')];
  }
}
