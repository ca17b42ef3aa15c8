/**
 * set-managed-by learns of an override from the context. A subpackage's step, or one with selectors, may be given an
 * object without its context, and would then label it although it is on the direct controller.
 */
import { type Matcher, once, type Resource } from '../../lib/krm';
import { directSendsAllLabels } from '../../lib/kube/config-connector/labels';
import type { RoutedObject } from '../../lib/kube/config-connector/routing';
import { functionNamedBy, inputFilterOf } from '../../lib/kube/kptfile-step';
import { isInFolder } from '../../lib/repo/layout/files';
import type { Run } from './messages';

interface LabelStep {
  readonly kptfile: Resource;
  readonly isGiven: Matcher;
}

function labelStepsIn(kptfile: Resource): LabelStep[] {
  const folder = kptfile.location.package;
  const isInPackage: Matcher = ({ location: { path } }) => path !== undefined && isInFolder(path, folder);
  const steps = kptfile.list('pipeline', 'mutators').filter((step) => functionNamedBy(step) === 'set-managed-by');
  return steps.map((step) => {
    const passesFilter = inputFilterOf(step) ?? (() => true);
    return { kptfile, isGiven: (resource) => isInPackage(resource) && passesFilter(resource) };
  });
}

/** The set-managed-by steps of the Kptfiles among the items. */
export class LabelSteps {
  private readonly steps = once(() => this.run.input.filter((item) => item.isKptfile).flatMap(labelStepsIn));

  constructor(private readonly run: Run) {}

  /** The Kptfile with a step that would harm the object, if an override alone put it on the direct controller. */
  blindTo({ resource, installation: { context }, isDirectAnyway }: RoutedObject): Resource | undefined {
    if (!context || isDirectAnyway || !directSendsAllLabels(resource)) return undefined;
    return this.steps().find(({ isGiven }) => isGiven(resource) && !isGiven(context))?.kptfile;
  }
}
