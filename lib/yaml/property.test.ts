import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as other from 'yaml';
import { Dice, randomValue, randomYaml } from '../../test/random-yaml';
import { getIn, Mapping, removeIn, Sequence, setIn, Stream, toJson, toNode, writeDocuments } from '.';

const RUNS = { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 1000) };
/** The texts have a few hundred characters. These cut them at every place, at some, and at none. */
const BATCH_SIZES = [1, 1, 20, 20, 100, 32_768];

const parseIndependently = (text) => other.parseAllDocuments(text, { version: '1.1', merge: true });

/** What another parser makes of each document. The trip through JSON gives each alias a value of its own. */
function independently(text) {
  return parseIndependently(text).map((document) => {
    if (document.errors.length > 0) throw document.errors[0];
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 })));
  });
}

const sorted = (value) =>
  JSON.stringify(value, (_, each) =>
    isMap(each)
      ? Object.entries(each)
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .concat([['map', '']])
      : each,
  );
const isMap = (value) => value !== null && typeof value === 'object' && !Array.isArray(value);
const at = (value, path) => path.reduce((parent, step) => parent[step], value);

function pathsOf(value, prefix = []) {
  if (value === null || typeof value !== 'object') return [prefix];
  const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return [prefix, ...steps.flatMap((step) => pathsOf(value[step], [...prefix, step]))];
}

/** Makes one random edit to the plain value, in place, and the same one to the node. */
function edit(dice, plain, node) {
  const paths = pathsOf(plain);
  let path = dice.pick(paths);
  const target = at(plain, path);
  const kind = path.length === 0 ? 'append' : dice.pick(['set', 'remove', 'append', 'copy']);
  if (kind === 'remove') {
    const parent = at(plain, path.slice(0, -1));
    if (Array.isArray(parent)) parent.splice(path.at(-1), 1);
    else Reflect.deleteProperty(parent, path.at(-1));
    return { path, removes: true, node: removeIn(node, [path]) };
  }
  if (kind === 'append' && Array.isArray(target)) path = [...path, target.length];
  else if (kind === 'append' && isMap(target)) path = [...path, dice.pick(['added', 'on', 'x/y'])];
  const from = dice.pick(paths);
  const value = kind === 'copy' ? JSON.parse(JSON.stringify(at(plain, from))) : randomValue(dice);
  const edited = setIn(node, path, kind === 'copy' ? getIn(node, from) : toNode(value));
  Object.defineProperty(at(plain, path.slice(0, -1)), path.at(-1), {
    value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
  return { path, removes: false, node: edited };
}

/** The share of the runs in which each thing was seen, so that a test can show that it met its hard cases. */
class Tally {
  counts = new Map();

  add(things) {
    for (const [name, seen] of Object.entries(things))
      this.counts.set(name, (this.counts.get(name) ?? 0) + Number(seen));
  }

  expectCommon(leastShare) {
    const rare = [...this.counts].filter(([, count]) => count < RUNS.numRuns * leastShare);
    expect(rare).toEqual([]);
  }
}

function forRandomText(check) {
  const tally = new Tally();
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
      const dice = new Dice(seed);
      const text = randomYaml(dice);
      const batchSize = dice.pick(BATCH_SIZES);
      try {
        const stream = new Stream(text, { batchSize });
        tally.add({
          'a cut between documents': stream.source.cuts.some((cut) => text.startsWith('---', cut)),
          'a cut between list items': stream.source.cuts.some((cut) => /^ *- /.test(text.slice(cut))),
          'no cut': stream.source.cuts.length === 0,
        });
        check({ text, stream, dice });
      } catch (error) {
        throw new Error(`${error.message}\nfor batches of ${batchSize} and the text:\n${text}`, { cause: error });
      }
    }),
    RUNS,
  );
  tally.expectCommon(0.1);
}

/** Prints, checks that the splices are in order, apart and exact, and runs further checks on the result. */
function checkPrinted({ text, stream }, wanted, options, check) {
  const printed = stream.print(wanted, options);
  try {
    let rebuilt = '';
    let cursor = 0;
    for (const splice of printed.splices) {
      const bounds = [cursor, splice.start, splice.end, text.length];
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
      rebuilt += text.slice(cursor, splice.start) + splice.text;
      cursor = splice.end;
    }
    expect(rebuilt + text.slice(cursor)).toBe(printed.text);
    check(printed);
  } catch (error) {
    throw new Error(`${error.message}\nprinted:\n${printed.text}`, { cause: error });
  }
}

test('reads what another parser reads, and prints the same text when nothing is edited', () => {
  forRandomText(({ text, stream }) => {
    expect(sorted(stream.documents.map(toJson))).toBe(sorted(independently(text)));
    expect(stream.print(stream.documents)).toEqual({ text, splices: [] });
  });
});

test('a copy in a new document has the same value', () => {
  forRandomText(({ text, stream }) => {
    expect(sorted(independently(writeDocuments(stream.documents)))).toBe(sorted(independently(text)));
  });
});

function mapsIn(node) {
  if (node instanceof Mapping) return [node, ...node.values.flatMap(mapsIn)];
  return node instanceof Sequence ? node.items.flatMap(mapsIn) : [];
}

test('after random edits the text has the expected value', () => {
  forRandomText((input) => {
    const { text, stream, dice } = input;
    const expected = independently(text);
    const wanted = [...stream.documents];
    for (let count = 1 + dice.below(8); count > 0; count--) {
      const position = dice.below(wanted.length);
      wanted[position] = edit(dice, expected[position], wanted[position]).node;
    }
    for (let position = 0; position < wanted.length; position++) {
      if (wanted.length > 1 && dice.chance(30)) wanted[position] = undefined;
    }
    if (dice.chance(15) || !wanted.some(Boolean)) {
      expected.push({ appended: randomValue(dice) });
      wanted.push(toNode(expected.at(-1)));
    }
    const withoutClosingComments = dice.chance(30) ? stream.documents.flatMap(mapsIn) : [];

    checkPrinted(input, wanted, { withoutClosingComments }, (printed) => {
      // A file's header may be left before a `---`, as an empty document.
      const documents = independently(printed.text).filter((document) => document !== null);
      expect(sorted(documents)).toBe(sorted(expected.filter((_, position) => wanted[position])));
      expect(new Stream(printed.text).means(wanted)).toBe(true);
      if (text.includes('\r')) expect(printed.text).not.toMatch(/(?<!\r)\n/);
    });
  });
});

/** Where an edit may change the text, worked out from the other parser's view of it. */
class Reach {
  /** Stretches that may change, each with the collection that it is in. */
  stretches = [];
  /** Nodes whose value the edit changes or whose text it takes, so that their aliases have to be written out. */
  changed = new Set();
  passesAlias = false;
  writesOutAlias = false;

  constructor(text, position, path, removes) {
    const documents = parseIndependently(text);
    this.text = text;
    this.document = documents[position];
    this.words = documents.flatMap((document) => this.wordsIn(document.contents));
    this.follow(this.document.contents, path, removes);
    this.addStaleAliases();
  }

  /** The offsets of the scalars and aliases that have any text. */
  wordsIn(node) {
    const words = [];
    other.visit(node, (_, each) => {
      if (!other.isScalar(each) && !other.isAlias(each)) return;
      const [start, end] = each.range;
      const { length } = this.text.slice(start, end).trimEnd();
      if (length > 0) words.push({ start, end: start + length });
    });
    return words;
  }

  isMerge = (pair) => pair.key.source === '<<';
  resolved = (node) => (other.isAlias(node) ? node.resolve(this.document) : node);

  allow(start, node, parent) {
    let end = this.wordsIn(node).at(-1)?.end ?? start;
    // A closing bracket or an empty value may come after the last word.
    other.visit(node, (_, each) => {
      if (each.flow) end = Math.max(end, each.range[1]);
      else if (other.isScalar(each)) end = Math.max(end, each.range[0]);
    });
    this.stretches.push({ start, end, parent });
  }

  allowEntry(entry, parent) {
    if (other.isPair(entry)) this.allow(entry.key.range[0], entry, parent);
    else this.allow(parent.flow ? entry.range[0] : this.text.lastIndexOf('-', entry.range[0] - 1), entry, parent);
  }

  takeText(node) {
    other.visit(node, (_, each) => void this.changed.add(each));
  }

  follow(parent, [step, ...rest], removes) {
    this.changed.add(parent);
    const isList = other.isSeq(parent);
    const entry = isList ? parent.items[step] : parent.items.find((pair) => pair.key.value === step);
    const value = isList ? entry : entry?.value;
    const removesHere = removes && rest.length === 0;
    const merge = isList ? undefined : parent.items.find(this.isMerge);
    if (merge && removesHere) this.allowEntry(merge, parent);

    if (!entry) {
      // A new key or item, or a key that overrides a merged one, comes last.
      const end = this.wordsIn(parent).at(-1)?.end ?? parent.range[0];
      this.stretches.push({ start: end, end });
    } else if (rest.length > 0 && other.isCollection(value)) {
      this.follow(value, rest, removes);
    } else if (removesHere) {
      // Of an anchor and its aliases in a row, any one may be taken for the removed item.
      const following = isList ? parent.items.slice(step + 1) : [];
      const different = following.findIndex((item) => this.resolved(item) !== this.resolved(value));
      for (const each of [entry, ...(different < 0 ? following : following.slice(0, different))]) {
        this.allowEntry(each, parent);
      }
      this.takeText(value);
    } else {
      this.passesAlias = rest.length > 0;
      // A key stays when its value is set, but a list item may be replaced together with its dash.
      if (isList) this.allowEntry(entry, parent);
      else this.allow(value.range[0], value, parent);
      this.takeText(value);
    }
  }

  addStaleAliases() {
    other.visit(this.document, {
      Alias: (_, alias, ancestors) => {
        if (!this.changed.has(this.resolved(alias))) return;
        this.writesOutAlias = true;
        const holder = ancestors.at(-1);
        if (other.isPair(holder) && this.isMerge(holder)) this.allowEntry(holder, ancestors.at(-2));
        else this.allow(alias.range[0], alias);
      },
    });
  }

  /** A stretch with the punctuation, space and comments around it: all between the words on either side. */
  widened({ start, end }) {
    return {
      start: this.words.findLast((word) => word.end <= start)?.end ?? 0,
      end: this.words.find((word) => word.start >= end)?.start ?? this.text.length,
    };
  }

  /** Whether the splice keeps clear of every word that the edit does not concern, and is beside one that it does. */
  covers(splice) {
    const regions = this.stretches.map((stretch) => this.widened(stretch)).sort((a, b) => a.start - b.start);
    let reached = splice.start;
    for (const { start, end } of regions) {
      if (start > reached || end < reached) continue;
      if (end >= splice.end) return true;
      reached = end;
    }
    return false;
  }

  /** A comment may go with an entry if it is inside it, on its last line, or below it and indented deeper. */
  mayTakeComment(offset) {
    const lineBefore = (at) => this.text.slice(this.text.lastIndexOf('\n', at - 1) + 1, at);
    return this.stretches.some((stretch) => {
      if (!stretch.parent || offset < stretch.start || offset >= this.widened(stretch).end) return false;
      const lead = lineBefore(offset);
      return offset < stretch.end || lead.trim() !== '' || lead.length > lineBefore(stretch.parent.range[0]).length;
    });
  }
}

test('the text outside an edit is untouched', () => {
  const tally = new Tally();
  forRandomText((input) => {
    const { text, stream, dice } = input;
    const position = dice.below(stream.documents.length);
    const { path, removes, node } = edit(dice, independently(text)[position], stream.documents[position]);
    const reach = new Reach(text, position, path, removes);
    tally.add({
      'an edit through an alias': reach.passesAlias,
      'an edit under an anchor that has aliases': reach.writesOutAlias,
      'an edit at the end of an unterminated text':
        !text.endsWith('\n') && reach.covers({ start: text.length, end: text.length }),
    });

    checkPrinted(input, stream.documents.with(position, node), {}, (printed) => {
      expect(printed.splices.filter((splice) => !reach.covers(splice))).toEqual([]);
      const left = new Set(printed.text.match(/# c\d+/g));
      const lost = [...text.matchAll(/# c\d+/g)].filter((comment) => !left.has(comment[0]));
      expect(lost.filter((comment) => !reach.mayTakeComment(comment.index)).flat()).toEqual([]);
    });
  });
  tally.expectCommon(0.01);
});
