/**
 * What Config Connector refuses to change. The API server enforces the rules in its CRDs. The rest is up to its webhook
 * (`pkg/webhook/immutable_fields_validator.go`), which judges the kinds of the Terraform and DCL controllers.
 */
import { ANNOTATIONS, once, type Resource } from '../../../../lib/krm';
import { controllersOf, releaseNamed } from '../../../../lib/kube/config-connector/releases';
import { DIRECT, shortType } from '../../../../lib/kube/config-connector/routing';
import { RECONCILER } from '../../../../lib/kube/keys';
import { isAbsent, itemsOf, Mapping } from '../../../../lib/yaml';
import { TABLE } from './config-connector-table';
import type { ImmutableField, Versions } from './field';

type FieldPath = readonly string[];

const HAS_RULE = '!';
const PREFIX = 'cnrm.cloud.google.com/';
const PARENT_ANNOTATIONS = ['project-id', 'folder-id', 'organization-id'];

/** These move to another parent when their annotation changes. */
const MOVABLE_TYPES = ['Project.resourcemanager', 'Folder.resourcemanager'];

/** Of these the webhook judges only the spec. */
const POLICY_TYPES = ['IAMPolicy.iam', 'IAMPartialPolicy.iam', 'IAMPolicyMember.iam', 'IAMAuditConfig.iam'];

const fieldsByType = once(() => {
  const lines = TABLE.trim()
    .split('\n')
    .map((line) => line.split(' '));
  return new Map(lines.map(([type = '', ...fields]) => [type, fields]));
});

/** A kind that has gone over to the direct controller, or an object that asks for it, is given the benefit of the doubt. */
function isJudgedByWebhook(object: Resource): boolean {
  const [controller] = controllersOf(object, releaseNamed(undefined));
  return (controller === 'tf' || controller === 'dcl') && object.annotation(RECONCILER) !== DIRECT;
}

function isInBoth(path: FieldPath, { before, after }: Versions): boolean {
  return !isAbsent(before.nodeAt(...path)) && !isAbsent(after.nodeAt(...path));
}

/** The webhook compares a reference as a whole, but judges other objects field by field, and skips lists of them. */
function isComparedWhole(path: FieldPath, object: Resource): boolean {
  const value = object.nodeAt(...path);
  const isReference = path.at(-1)?.endsWith('Ref') ?? false;
  return isReference || ![value, ...itemsOf(value)].some((node) => node instanceof Mapping);
}

/** Config Connector writes fields into the live object, so one that a manifest adds or drops may stay as it is there. */
function enforced(path: FieldPath, otherDoubt?: ImmutableField['doubt']): ImmutableField {
  const doubt = (versions: Versions): string | undefined =>
    isInBoth(path, versions)
      ? otherDoubt?.(versions)
      : 'Config Connector takes only the value that the live object has';
  return { path, doubt };
}

function described(path: FieldPath): ImmutableField {
  return enforced(path, ({ after }) => {
    if (!isJudgedByWebhook(after))
      return 'Config Connector cannot change this field, and may say so only in the status, after the apply';
    return isComparedWhole(path, after) ? undefined : 'Config Connector lets only some parts of this field change';
  });
}

function listedFields(type: string): ImmutableField[] {
  return (fieldsByType().get(type) ?? []).map((field) => {
    const path = ['spec', ...field.replace(HAS_RULE, '').split('.')];
    return field.endsWith(HAS_RULE) ? enforced(path) : described(path);
  });
}

/** Only the annotation for the kind's own sort of parent is fixed, and no CRD says which that is. */
function parentAnnotation(name: string): ImmutableField {
  const path = [...ANNOTATIONS, PREFIX + name];
  return {
    path,
    when: (versions) => isInBoth(path, versions),
    doubt: () => 'Config Connector cannot move a resource to another project, folder or organization',
  };
}

/** Many CRDs do not mark these. */
const OF_EVERY_KIND: readonly ImmutableField[] = [
  described(['spec', 'resourceID']),
  {
    path: ['spec', 'location'],
    doubt: () => 'few resources can move, and Config Connector may say so only in the status, after the apply',
  },
  enforced([...ANNOTATIONS, `${PREFIX}state-into-spec`]),
];

/** For an object of a cloud group. */
export function cloudFieldsOf(object: Resource): ImmutableField[] {
  const type = shortType(object);
  if (type === 'IAMPolicyMember.iam') return [{ path: ['spec'] }];
  if (POLICY_TYPES.includes(type)) return listedFields(type);
  const parents = MOVABLE_TYPES.includes(type) ? [] : PARENT_ANNOTATIONS.map(parentAnnotation);
  return [...listedFields(type), ...OF_EVERY_KIND, ...parents];
}
