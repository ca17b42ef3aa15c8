/** The operators that keep a cloud resource for each object. They have too many kinds to list, so their groups stand for them. */
import type { Resource } from '../../krm';
import { textOf } from '../../yaml';
import { ABANDON } from '../inventory/pruning';
import { isCloudGroup } from '../kinds';
import type { GroupKind } from '../object-id';
import { annotation, type Holder, type Safeguard } from './holder';

/** "Retain AWS Resources after CR Deletion" in the docs of AWS Controllers for Kubernetes. */
const ACK_GROUPS = '.services.k8s.aws';
const ACK_RETAIN = { key: 'services.k8s.aws/deletion-policy', value: 'retain' };

/** Crossplane's providers for three clouds. Groups with `.m.` are namespaced, and have no `deletionPolicy`. */
const CROSSPLANE_GROUP = /(?:^|\.)(?:aws|azure|gcp)(\.m)?\.(?:upbound|crossplane)\.io$/;
const CROSSPLANE_SETTINGS = /(?:Provider|Store)Config/;

/** Access rights, networks and the links between resources. Any other kind of ACK or Crossplane may store something. */
const SERVICES_WITHOUT_DATA = /^(?:iam|authorization|managedidentity|network|elb|elbv2|autoscaling)\./;
const KINDS_WITHOUT_DATA =
  /(?:Policy|Member|Binding|Attachment|Association|Assignment|Permission|Role|Rule|ACL|Configuration|AccessBlock|Firewall|Gateway|Network|VPC|Route|Router|RouteTable|Subnet|Subnetwork|(?:Security|Subnet|Parameter)Group)$/;

/** As `ShouldDelete` in crossplane-runtime decides: management policies other than `*` come first. */
function isOrphaned(object: Resource): boolean {
  const policies = object.list('spec', 'managementPolicies').map(textOf);
  const isFullyManaged = policies.length === 0 || policies.includes('*');
  return isFullyManaged ? object.text('spec', 'deletionPolicy') === 'Orphan' : !policies.includes('Delete');
}

function safeguardOf({ group, kind }: GroupKind): Safeguard | undefined {
  if (isCloudGroup(group)) return annotation(ABANDON);
  if (SERVICES_WITHOUT_DATA.test(group) || KINDS_WITHOUT_DATA.test(kind)) return undefined;
  if (group.endsWith(ACK_GROUPS)) return annotation(ACK_RETAIN);
  const crossplane = CROSSPLANE_GROUP.exec(group);
  if (!crossplane || CROSSPLANE_SETTINGS.test(kind)) return undefined;
  const [, namespaced] = crossplane;
  const setting = namespaced ? 'spec.managementPolicies that leave out Delete' : 'spec.deletionPolicy: Orphan';
  return { cure: `apply it with ${setting}`, isOn: isOrphaned };
}

export function cloudHolder(type: GroupKind): Holder | undefined {
  const safeguard = safeguardOf(type);
  return safeguard && { contents: 'the cloud resource, with all that it stores', safeguard };
}
