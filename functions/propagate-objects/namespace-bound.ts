/** What works only in the namespace where it was made. */
import { groupBy, once, Resource } from '../../lib/krm';
import { type Mapping, textIn } from '../../lib/yaml';
import { isPropagated } from '../../lib/kube/copies';
import type { NamespaceTree } from './tree';

/** The controller unseals by this annotation of the SealedSecret itself; the one in its template does not count. */
export function isSealedToNamespace(object: Resource): boolean {
  return (
    object.is('bitnami.com', 'SealedSecret') && object.annotation('sealedsecrets.bitnami.com/cluster-wide') !== 'true'
  );
}

/** What Kubernetes and OpenShift append to a ServiceAccount's name, for the Secrets that they make for it. */
const GENERATED_SUFFIX = /^-(token|dockercfg)-[a-z\d]{5}$/;

const SECRET_LISTS = ['secrets', 'imagePullSecrets'];

/** A token belongs to one ServiceAccount. A copy is another account, in a namespace that lacks the token. */
export class Tokens {
  private readonly secrets = once(() =>
    groupBy(
      this.items.filter((item) => item.is('', 'Secret') && !isPropagated(item)),
      ({ namespace, name }) => `${namespace}/${name}`,
    ),
  );

  constructor(
    private readonly items: readonly Resource[],
    private readonly tree: NamespaceTree,
  ) {}

  /** The Secret tells, if the package has it in the account's namespace or above. If not, its name does. */
  private isToken(name: string, account: Resource): boolean {
    const lineage = this.tree.lineage(account.namespace);
    const [secret] = lineage.flatMap((namespace) => this.secrets().get(`${namespace}/${name}`) ?? []);
    if (!secret) return name.startsWith(account.name) && GENERATED_SUFFIX.test(name.slice(account.name.length));
    return (
      secret.text('type') === 'kubernetes.io/service-account-token' ||
      secret.annotation('kubernetes.io/service-account.name') !== undefined
    );
  }

  /** The object, less its references to tokens if it is a ServiceAccount. A list goes with its last entry. */
  withoutTokens(object: Resource): Mapping {
    if (!object.is('', 'ServiceAccount')) return object.node;
    const draft = new Resource(object.node);
    for (const field of SECRET_LISTS) {
      const entries = object.list(field);
      const kept = entries.filter((entry) => !this.isToken(textIn(entry, 'name') ?? '', object));
      if (kept.length === entries.length) continue;
      if (kept.length > 0) draft.set([field], kept);
      else draft.remove([field]);
    }
    return draft.node;
  }
}
