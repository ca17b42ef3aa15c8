/**
 * Rules kustomizations out by their text, which is far quicker than parsing them. However a path is written, it has the
 * name of each folder that it goes down into: nothing in `sites/eu` reaches `apps/web` without `apps` and `web`. A
 * kustomization that may get round that is on every list.
 */
import { posix } from 'node:path';
import { memoized } from '../../krm';
import { MANIFEST_EXTENSION, type Shortlist } from '../layout/files';
import { repositoryRoot } from '../tree/folders';
import { slashed } from '../tree/paths';
import { type Tree, unlessUnreadable } from '../tree/tree';

/** An escape can spell any name, and UTF-16 has zeros between its letters. */
const HIDES_NAMES = /[\\\0]/;
/** Charts and the configs of plugins name further files. kustomize takes these keys in any case. */
const NAMES_THROUGH_OTHERS = /generators|transformers|validators|helmChart/iu;
/** A `/` that may start a path, but not those of `https://`. */
const ABSOLUTE_PATH = /(?<![\w./-])\/(?<!\w:\/(?=\/))/;
/** YAML may fold a line at a space, and double a quote. The rest of a name stands in the text as it is. */
const RESPELT = /[\s']+/;

/** About this many searches of the texts take as long as parsing them all. */
const SEARCHES_PER_PARSE = 50;

interface Text {
  readonly path: string;
  readonly text: string;
}

/** Tests whether a kustomization has each name on the way from its folder to the target. */
function mentionsWayTo(target: string): (kustomization: Text) => boolean {
  const steps: { inside: string; words: string[] }[] = [];
  for (let path = target; path !== posix.dirname(path); path = posix.dirname(path)) {
    steps.push({ inside: `${path}/`, words: posix.basename(path).split(RESPELT) });
  }
  return ({ path, text }) =>
    steps.every(({ inside, words }) => path.startsWith(inside) || words.every((word) => text.includes(word)));
}

/** Outside the repository, an unknown link or kustomization may lead back to anywhere in it. */
function mayLeave(top: string, { path, text }: Text): boolean {
  const depth = path.slice(top.length).split('/').length - 2;
  const stepsUp = text.split('..').length - 1;
  return stepsUp > depth || ABSOLUTE_PATH.test(text);
}

export class TextShortlist implements Shortlist {
  readonly unclear: readonly string[];
  private readonly texts: readonly Text[];
  /** What the lists so far have cost, counted in kustomizations parsed. */
  private cost = 0;

  constructor(
    private readonly tree: Tree,
    private readonly top: string,
    paths: readonly string[],
    /** The links and the other repositories in this one. A path that enters one may come out anywhere. */
    detours: readonly string[],
  ) {
    const isDetour = new Set(detours);
    this.texts = paths.map((path) => {
      const text = isDetour.has(path) ? undefined : unlessUnreadable(() => tree.read(path).toString());
      return { path, text: text ?? '' };
    });
    const toDetours = detours.map(mentionsWayTo);
    const isUnclear = (each: Text): boolean =>
      detours.length > SEARCHES_PER_PARSE ||
      isDetour.has(each.path) ||
      HIDES_NAMES.test(each.text) ||
      NAMES_THROUGH_OTHERS.test(each.text) ||
      mayLeave(top, each) ||
      toDetours.some((mentionsWay) => mentionsWay(each));
    this.unclear = this.texts.filter(isUnclear).map(({ path }) => path);
  }

  mayName(path: string): readonly string[] | undefined {
    // One list serves all the manifests of a folder.
    return this.mayReach(MANIFEST_EXTENSION.test(path) ? posix.dirname(path) : path);
  }

  mayBuildWith(paths: readonly string[]): string[] | undefined {
    const targets = new Set(paths);
    const found = new Set<string>();
    for (const target of targets) {
      const naming = this.mayName(target);
      if (!naming) return undefined;
      for (const path of naming) {
        found.add(path);
        targets.add(posix.dirname(path));
      }
    }
    return [...found];
  }

  private readonly mayReach = memoized((target: string) => {
    // A run over many packages is better off parsing all, once.
    if (this.cost > this.texts.length) return undefined;
    // The way into another repository may lead through its kustomizations, which are not among the texts.
    const repository = unlessUnreadable(() => repositoryRoot(this.tree, target));
    if (repository === undefined || slashed(repository) !== this.top) return undefined;
    const unclear = new Set(this.unclear);
    const mentionsWay = mentionsWayTo(target);
    const paths = this.texts.filter((each) => unclear.has(each.path) || mentionsWay(each)).map(({ path }) => path);
    this.cost += paths.length + this.texts.length / SEARCHES_PER_PARSE;
    return paths;
  });
}
