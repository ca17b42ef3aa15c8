/** A syncer puts the objects that state no namespace into its own, where they meet those that state it. */
import { memoized } from '../../lib/krm';
import { Deployment, type Variant } from '../../lib/kube/deployment';
import type { KnownKinds } from '../../lib/kube/kinds';
import { inNamespace } from '../../lib/kube/namespace';
import type { Layout } from '../../lib/repo/layout/layout';
import { twinTest } from '../../lib/repo/layout/neighbours';

function placed(member: Variant, namespace: string, kinds: KnownKinds): Variant {
  if (member.built.namespace !== '' || kinds.isNamespaced(member.built) === false) return member;
  return { ...member, built: inNamespace(member.built, namespace) };
}

/** Gives a variant as it is in its deployment once all members have a namespace. */
export function namespacePlacer(layout: Layout, kinds: KnownKinds): (variant: Variant, namespace: string) => Variant {
  const counterpartsIn = memoized(({ name, members, build }: Deployment) =>
    memoized((namespace: string) => {
      const { pathOf, definitionsOf } = layout;
      const places = build ? layout : { pathOf, definitionsOf, mayMeanAnother: twinTest(layout) };
      const all = members.map((member) => placed(member, namespace, kinds));
      const deployment = new Deployment(name, all, places, build);
      return new Map(members.map((member, position) => [member, deployment.members[position]]));
    }),
  );
  return (variant, namespace) => counterpartsIn(variant.deployment)(namespace).get(variant) ?? variant;
}
