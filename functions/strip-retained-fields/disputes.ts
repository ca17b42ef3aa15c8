/** Tells of the fights that go on, and of what would end each. */
import { groupBy, type Resource } from '../../lib/krm';
import { patchEntry } from '../../lib/repo/kustomize/suggestion';
import type { Entry } from '../../lib/kube/reference';
import { toPointer } from '../../lib/yaml';
import type { Run } from './messages';
import { describeCures } from './plan';
import { type Dispute, type Fight, describeDeployments, referencesTo } from './verdict';

const AS_WARNINGS = {
  setByOverlay: 'overlay-sets-field',
  needsPatch: 'fight-needs-patch',
  stays: 'fight-goes-on',
} as const;
const AS_ERRORS = {
  setByOverlay: 'overlay-sets-owned-field',
  needsPatch: 'owned-field-needs-patch',
  stays: 'owned-field-stays',
} as const;

function codesFor({ config }: Run): typeof AS_WARNINGS | typeof AS_ERRORS {
  return config.reportOnly ? AS_ERRORS : AS_WARNINGS;
}

/** The entry of a kustomization that gives the field its value in the end, if the file does not. */
function writerOf({ variant, cure }: Fight): Entry | undefined {
  if (cure.action !== 'remove') return undefined;
  return referencesTo(cure.path, variant).findLast(({ effect }) => effect === 'sets')?.entry;
}

/** The patch that would end the fight in a build. With a caveat it might also take the field from where it is needed. */
function patchFor({ variant, cure }: Fight): string | undefined {
  const patchTarget = variant.deployment.build?.patchTargetOf(variant);
  if (!patchTarget || cure.caveat !== undefined) return undefined;
  const path = toPointer(cure.path);
  return patchEntry(patchTarget, cure.action === 'remove' ? { op: 'remove', path } : { op: 'add', path, value: true });
}

export function reportWriters(run: Run, fights: readonly Fight[]): void {
  const written = fights.flatMap((fight) => {
    const entry = writerOf(fight);
    return entry ? { ...fight, entry } : [];
  });
  for (const [{ holder, field }, group] of groupBy(written, ({ entry }) => entry)) {
    const [{ variant, cure }] = group;
    const deployment = describeDeployments(group.map((each) => each.variant));
    run.report(codesFor(run).setByOverlay, {
      resource: holder,
      field,
      deployment,
      object: variant.resource,
      fields: describeCures([cure]),
    });
  }
}

export function reportDispute(run: Run, resource: Resource, { fights, reason }: Dispute): void {
  reportWriters(run, fights);
  const [{ cure }] = fights;
  if (cure.action === 'remove' && !resource.get(...cure.path)) return;

  // With reportOnly the build is judged, in which a kustomization's value hides the file's. Otherwise the file's counts
  // too, since it comes through once that kustomization has been corrected.
  const withFilesValue = fights.filter((fight) => !run.config.reportOnly || !writerOf(fight));
  for (const [patch, group] of groupBy(withFilesValue, patchFor)) {
    const deployments = describeDeployments(group.map(({ variant }) => variant));
    const details = { resource, field: cure.path, fields: describeCures([group[0].cure]), reason, deployments };
    if (patch === undefined) run.report(codesFor(run).stays, details);
    else run.report(codesFor(run).needsPatch, { ...details, patch });
  }
}
