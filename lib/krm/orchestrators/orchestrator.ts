/**
 * No orchestrator says who it is, but each leaves its own annotations on the items:
 *
 *     annotation                                 kpt fn render, eval   kpt fn source   kustomize
 *     internal.config.kubernetes.io/seqindent    yes                   yes             no
 *     internal.config.kubernetes.io/id           yes                   no              yes
 *     kustomize.config.k8s.io/id                 no                    no              yes
 *
 * So under kpt a warning is only a result, `results: [{severity: warning, message: …}]`, which kpt prints. Under the
 * other two, which would swallow it, it is also a line on stderr: `truce-set-managed-by: warning: …`.
 */
import { getIn, type Node } from '../../yaml';
import { FILTERED, FUNCTION, ID, KUSTOMIZE_ID, ORCHESTRATOR, SEQUENCE_INDENT } from '../annotations';
import type { Caller } from '../caller';
import { memoized } from '../collections';
import { ANNOTATIONS } from '../resource';

/** Most runs ask none of these questions, so each looks through the items only when first asked. */
export class Orchestrator implements Caller {
  private readonly someItemHas = memoized((key: string): boolean => {
    const path = [...ANNOTATIONS, key];
    return this.items.some((item) => getIn(item, path));
  });

  constructor(
    private readonly items: readonly Node[],
    private readonly config: Node | undefined,
  ) {}

  /** Whether kpt itself runs the function, and so prints its results and restores comments afterwards. */
  get isKpt(): boolean {
    return this.someItemHas(SEQUENCE_INDENT) && this.someItemHas(ID);
  }

  /** `truce` does too, and marks the items that it sends. */
  get printsResults(): boolean {
    return this.isKpt || this.someItemHas(ORCHESTRATOR);
  }

  get kustomize(): boolean {
    if (this.someItemHas(SEQUENCE_INDENT) || this.someItemHas(ORCHESTRATOR)) return false;
    const configNamesItsFunction = getIn(this.config, [...ANNOTATIONS, FUNCTION]) !== undefined;
    return this.someItemHas(KUSTOMIZE_ID) || configNamesItsFunction;
  }

  get partial(): string | undefined {
    const isFiltered = FILTERED.some((key) => this.someItemHas(key));
    return isFiltered ? 'Remove the selectors from this step, since kpt filters its input by them.' : undefined;
  }
}
