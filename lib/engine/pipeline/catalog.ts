import { closest, distance } from 'fastest-levenshtein';
import { splitList } from '../../krm';
import { catalogueName } from '../../kube/kptfile-step';
import type { KrmFunction } from '../function';
import { byStage, type Step } from '../step';
import { messages } from './messages';

/** Enough for two swapped letters. More would take `generate-secrets` for one of ours. */
const MOST_TYPOS = 2;
/** A shorter word fits too much, and one other letter makes another word of it: `get` is no form of `set`. */
const SHORTEST_TELLING_WORD = 5;
const SHORTEST_ABBREVIATION = 3;

/** As `inventories` and `inv` are of `inventory`: a third of its letters differ at most, or it is cut short. */
function isFormOf(word: string, known: string): boolean {
  if (word.length >= SHORTEST_ABBREVIATION && known.startsWith(word)) return true;
  return known.length >= SHORTEST_TELLING_WORD && distance(word, known) <= known.length / 3;
}

function isNear(typed: string, name: string): boolean {
  if (distance(typed, name) <= MOST_TYPOS) return true;
  const words = typed.split(/[-_]/);
  const known = name.split('-');
  // One word alone, such as `by` or `set`, says too little, unless it is a long one.
  if (words.length === 1) return typed.length >= SHORTEST_TELLING_WORD && known.includes(typed);
  return words.every((word) => known.some((each) => word === each || isFormOf(word, each)));
}

/** The functions that are built in, and how a name finds one. */
export class Catalog {
  /** In the order of a pipeline. */
  readonly functions: readonly KrmFunction[];
  readonly names: readonly string[];

  /** @param standIns The steps that run in place of images of kpt's catalogue, by a name such as `apply-setters:v0.2`. */
  constructor(
    functions: readonly KrmFunction[],
    private readonly standIns: ReadonlyMap<string, Step> = new Map(),
  ) {
    this.functions = functions.toSorted(byStage);
    this.names = this.functions.map(({ name }) => name);
  }

  standInFor(image: string): Step | undefined {
    return this.standIns.get(catalogueName(image));
  }

  /** The function whose name this is, or nearly is: misspelt, with words left out, or with other forms of them. */
  nameMeantBy(name: string): string | undefined {
    const typed = name.replace(/^truce-/, '').toLowerCase();
    const near = this.names.filter((known) => isNear(typed, known));
    return near.length > 0 ? closest(typed, near) : undefined;
  }

  find(name: string): KrmFunction {
    const fn = this.functions[this.names.indexOf(name.replace(/^truce-/, ''))];
    if (fn) return fn;
    const meant = this.nameMeantBy(name);
    throw messages.failure('unknown-function', { name, suggestion: meant ? ` Did you mean "${meant}"?` : '' });
  }

  /** The functions of a comma-separated list, once each, in the order of a pipeline. */
  named(list: string): KrmFunction[] {
    const named = splitList(list).map((name) => this.find(name));
    return this.functions.filter((fn) => named.includes(fn));
  }
}
