/** What a copy holds. */
import type { Config } from '../../generated/propagate-objects';
import { ANNOTATIONS, isTransient, LABELS, NEEDS_HASH_SUFFIX, type Resource } from '../../lib/krm';
import { LAST_APPLIED } from '../../lib/kube/keys';
import { entriesOf, Mapping, type Node, omitKeys, type Path, textOf, toMapping, toNode } from '../../lib/yaml';
import { INHERITED_FROM } from './hnc';
import { isHncKey, isIndividual, isTrackingMark, SET_BY_OTHER_STEPS } from './keys';
import type { Tokens } from './namespace-bound';

type Pairs = [string, Node][];

/** The part of a source that all its copies share. */
export class CopyTemplate {
  private readonly body: Pairs;

  constructor(
    private readonly source: Resource,
    private readonly config: Config,
    tokens: Tokens,
  ) {
    // An alias may have carried the orchestrator's annotations into the body.
    const fields = tokens
      .withoutTokens(source)
      .filter((key) => key !== 'status')
      .entries();
    this.body = fields.map(([key, value]) => [key, key === 'metadata' ? value : omitKeys(value, isTransient)]);
  }

  /** A copy's labels or annotations: those that it inherits, then those that `existing` has of its own. */
  private metadataAt(path: Path, unpropagated: readonly string[] = [], existing?: Resource): Pairs {
    const isOwn = (key: string): boolean =>
      isIndividual(key) || (existing !== undefined && SET_BY_OTHER_STEPS.includes(key) && !unpropagated.includes(key));
    const staysBehind = (key: string, value: Node): boolean =>
      isHncKey(key) || key === LAST_APPLIED || isTrackingMark(key, textOf(value)) || unpropagated.includes(key);
    const inherited = entriesOf(this.source.nodeAt(...path)).filter(
      // kustomize appends a generated object's hash after us, and the copy needs the same name.
      ([key, value]) => key === NEEDS_HASH_SUFFIX || !(isOwn(key) || staysBehind(key, value)),
    );
    return [...inherited, ...entriesOf(existing?.nodeAt(...path)).filter(([key]) => isOwn(key))];
  }

  /** The copy for a namespace, as an edited version of `existing` if there is one. */
  copyFor(namespace: string, existing?: Resource): Mapping {
    const { source, config } = this;
    const annotations = this.metadataAt(ANNOTATIONS, config.unpropagatedAnnotations, existing);
    const metadata = toMapping({
      name: source.nodeAt('metadata', 'name'),
      namespace,
      labels: Mapping.of([
        ...this.metadataAt(LABELS, config.unpropagatedLabels, existing),
        [INHERITED_FROM, toNode(source.namespace)],
      ]),
      annotations: annotations.length > 0 ? Mapping.of(annotations) : undefined,
    });
    return Mapping.of([...this.body, ['metadata', metadata]], existing?.node);
  }
}
