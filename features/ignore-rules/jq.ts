/** Writes paths as the jq expressions of Argo CD, which runs each as `del(EXPRESSION)`. */
import { groupBy } from '../../lib/krm';
import { getIn, itemsOf, type Node, type Path, toNode, toPointer } from '../../lib/yaml';
import { doubleQuoted } from '../../lib/yaml/scalar';
import { DEFAULT_PROTOCOL, ELEMENT_ITSELF, identifyingKeys, literal, statedKey } from '../../lib/kube/pairing';
import { NO_FILE, type Origin, secretTest } from '../../lib/kube/secrets';

interface JqExpression {
  readonly text: string;
  /** Whether it goes stale when a list is reordered. */
  readonly hasPosition: boolean;
}

/** Without the `?`, a missing list would void the whole expression. */
const EVERY_ELEMENT = '[]?';

/** jq reads JSON's strings. An ApplicationSet would take `{{` for a template, and Flux `${` for a variable. */
function quote(text: string): string {
  return doubleQuoted(text).replaceAll('{', '\\u007b');
}

function keyStep(key: string): string {
  return /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${quote(key)}]`;
}

/** Gives what a CRD has the API server put into a field that is left out. */
export type DefaultFinder = (field: Path) => string | undefined;

/** A filter has to start with a dot, also before a quoted key. */
function asFilter(steps: string): string {
  return steps.startsWith('[') ? `.${steps}` : steps;
}

/** Walks an object's paths as one tree, so that the elements of a list without keys can share one expression. */
class Tails {
  private readonly ignored: ReadonlySet<string>;
  private readonly isSecret: (path: Path) => boolean;

  constructor(
    private readonly root: Node,
    paths: readonly Path[],
    origin: Origin,
    private readonly defaultOf: DefaultFinder,
  ) {
    this.ignored = new Set(paths.map(toPointer));
    this.isSecret = secretTest(root, origin);
  }

  /** The steps from `depth` to the end of each path. The paths share those before, and none lies inside another. */
  from(paths: readonly Path[], depth: number): JqExpression[] {
    const branches = groupBy(paths, (path) => path[depth]);
    if (typeof paths[0]?.[depth] === 'number') return this.throughList([...branches.values()], depth);
    return [...branches].flatMap(([key, branch]) => {
      if (key === undefined) return { text: '', hasPosition: false };
      return this.from(branch, depth + 1).map((tail) => ({ ...tail, text: keyStep(String(key)) + tail.text }));
    });
  }

  private condition(place: Path, key: string): string {
    const element = getIn(this.root, place);
    if (key !== 'protocol') return `.${key} == ${literal(statedKey(element, key), quote)}`;
    // The API server fills in a port's protocol, so either side may have it or lack it.
    const filledIn = this.defaultOf([...place, key]) ?? DEFAULT_PROTOCOL;
    return `(.protocol // ${quote(filledIn)}) == ${literal(statedKey(element, key) ?? toNode(filledIn), quote)}`;
  }

  /** Undefined if no key tells the element from the others. A key that is itself ignored may differ in the cluster. */
  private selection(path: Path, depth: number): string | undefined {
    const place = path.slice(0, depth + 1);
    const keys = identifyingKeys(this.root, path, depth);
    if (keys.length === 0 || keys.some((key) => this.ignored.has(toPointer([...place, key])))) return undefined;
    // The expression would repeat the key's value, in a file that is committed.
    if (keys.some((key) => this.isSecret(key === ELEMENT_ITSELF ? place : [...place, key]))) return undefined;
    const conditions = keys.map((key) => this.condition(place, key));
    return `${EVERY_ELEMENT} | select(${conditions.join(' and ')})`;
  }

  /** Elements go by their keys. Those without go by position, unless the same field is ignored in all of them. */
  private throughList(branches: readonly [Path, ...Path[]][], depth: number): JqExpression[] {
    const tails = branches.flatMap((branch) => {
      const element = { position: Number(branch[0][depth]), selection: this.selection(branch[0], depth) };
      return this.from(branch, depth + 1).map((tail) => ({ ...tail, ...element }));
    });
    // Argo CD runs one expression after another, and removing an element moves those after it.
    if (tails.some(({ text }) => text === '')) tails.sort((a, b) => b.position - a.position);
    const size = itemsOf(getIn(this.root, branches[0]?.[0].slice(0, depth) ?? [])).length;
    const byText = groupBy(tails, ({ text }) => text);

    const expressions = tails.map(({ position, selection, text, hasPosition }) => {
      if (selection !== undefined) return { text: text ? `${selection} | ${asFilter(text)}` : selection, hasPosition };
      const isInEveryElement = text !== '' && byText.get(text)?.length === size;
      if (isInEveryElement) return { text: EVERY_ELEMENT + text, hasPosition };
      return { text: `[${position}]${text}`, hasPosition: true };
    });
    return [...groupBy(expressions, ({ text }) => text).values()].map(([first]) => first);
  }
}

/** One path to an expression, because `|` binds looser than `,`. */
export function jqExpressions(
  root: Node,
  paths: readonly Path[],
  origin = NO_FILE,
  defaultOf: DefaultFinder = () => undefined,
): JqExpression[] {
  return new Tails(root, paths, origin, defaultOf)
    .from(paths, 0)
    .map((tail) => ({ ...tail, text: asFilter(tail.text) }));
}
