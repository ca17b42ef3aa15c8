/** Writes paths as the jq expressions of Argo CD, which runs each as `del(EXPRESSION)`. */
import { groupBy } from '../../lib/krm';
import { getIn, isAbsent, itemsOf, type Node, type Path, Scalar, toPointer } from '../../lib/yaml';
import { doubleQuoted } from '../../lib/yaml/scalar';
import { DEFAULT_PROTOCOL, identifyingKeys } from '../../lib/kube/pairing';

export interface Expression {
  readonly text: string;
  /** Whether it goes stale when a list is reordered. */
  readonly hasPosition: boolean;
}

/** Without the `?`, a missing list would void the whole expression. */
const EVERY_ELEMENT = '[]?';

const PIPE = ' | ';

/** jq reads JSON's strings. An ApplicationSet would take `{{` for a template, and Flux `${` for a variable. */
function quote(text: string): string {
  return doubleQuoted(text).replaceAll('{', '\\u007b');
}

function keyStep(key: string): string {
  return /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${quote(key)}]`;
}

function condition(element: Node | undefined, key: string): string {
  const node = key === '' ? element : getIn(element, [key]);
  // Only a port's protocol can be missing. The API server fills it in, so the live element may have it all the same.
  const value = node instanceof Scalar && !isAbsent(node) ? node.value : DEFAULT_PROTOCOL;
  const field = key === 'protocol' ? `(.protocol // ${quote(DEFAULT_PROTOCOL)})` : `.${key}`;
  return `${field} == ${typeof value === 'string' ? quote(value) : String(value)}`;
}

/** The steps from some depth to the end of a path. */
interface Tail {
  readonly steps: readonly string[];
  readonly hasPosition: boolean;
}

function after(step: string, { steps, hasPosition }: Tail): Tail {
  return { steps: [step, ...steps], hasPosition };
}

/** Walks an object's paths as one tree, so that the elements of a list without keys can share one expression. */
class Tails {
  private readonly ignored: ReadonlySet<string>;

  constructor(
    private readonly root: Node,
    paths: readonly Path[],
  ) {
    this.ignored = new Set(paths.map(toPointer));
  }

  /** The paths share their steps up to `depth`, and none lies inside another. */
  from(paths: readonly [Path, ...Path[]], depth: number): Tail[] {
    const step = paths[0][depth];
    if (step === undefined) return [{ steps: [], hasPosition: false }];
    const branches = [...groupBy(paths, (path) => path[depth]).values()];
    if (typeof step === 'number') return this.throughList(branches, depth);
    return branches.flatMap((branch) =>
      this.from(branch, depth + 1).map((tail) => after(keyStep(String(branch[0][depth])), tail)),
    );
  }

  /** Undefined if no key tells the element from the others. A key that is itself ignored may differ in the cluster. */
  private selection(path: Path, depth: number): string | undefined {
    const place = path.slice(0, depth + 1);
    const keys = identifyingKeys(this.root, path, depth);
    if (keys.length === 0 || keys.some((key) => this.ignored.has(toPointer([...place, key])))) return undefined;
    const conditions = keys.map((key) => condition(getIn(this.root, place), key));
    return `${EVERY_ELEMENT}${PIPE}select(${conditions.join(' and ')})`;
  }

  /** Elements go by their keys. Those without go by position, unless the same field is ignored in all of them. */
  private throughList(branches: readonly [Path, ...Path[]][], depth: number): Tail[] {
    const found = branches.map((branch) => ({
      position: Number(branch[0][depth]),
      selection: this.selection(branch[0], depth),
      tails: this.from(branch, depth + 1),
    }));
    // Argo CD runs one expression after another, and removing an element moves those after it.
    const removesElement = found.some(({ tails }) => tails[0]?.steps.length === 0);
    const elements = removesElement ? found.toSorted((a, b) => b.position - a.position) : found;
    const size = itemsOf(getIn(this.root, branches[0]?.[0].slice(0, depth) ?? [])).length;
    const spell = ({ steps }: Tail): string => steps.join('');
    const byText = groupBy(
      elements.flatMap(({ tails }) => tails),
      spell,
    );
    const isInEveryElement = (tail: Tail): boolean => tail.steps.length > 0 && byText.get(spell(tail))?.length === size;

    const tails = elements.flatMap(({ position, selection, tails: inElement }) =>
      inElement.map((tail) => {
        if (selection !== undefined) return after(tail.steps.length > 0 ? selection + PIPE : selection, tail);
        return isInEveryElement(tail)
          ? after(EVERY_ELEMENT, tail)
          : after(`[${position}]`, { ...tail, hasPosition: true });
      }),
    );
    return [...groupBy(tails, spell).values()].map(([first]) => first);
  }
}

/** A filter has to start with a dot, also before a quoted key. */
function join(steps: readonly string[]): string {
  const startsFilter = (depth: number): boolean => steps[depth - 1]?.endsWith(PIPE) ?? true;
  return steps.map((step, depth) => (startsFilter(depth) && step.startsWith('[') ? `.${step}` : step)).join('');
}

/** One path to an expression, because `|` binds looser than `,`. */
export function jqExpressions(root: Node, paths: readonly Path[]): Expression[] {
  const [first, ...others] = paths;
  if (!first) return [];
  const tails = new Tails(root, paths).from([first, ...others], 0);
  return tails.map(({ steps, hasPosition }) => ({ text: join(steps), hasPosition }));
}
