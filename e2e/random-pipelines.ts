/** Random packages that are full of comments, with random pipelines of real functions. */
import fc from 'fast-check';
import { kptfile, LOCAL, object, yaml } from '../test/objects';

const INTERNAL = 'internal.config.kubernetes.io';
const KINDS = ['Gadget', 'Widget', 'Gizmo'];
const TIERS = ['web', 'db'];
/** Spellings that a program which parses and prints would not keep. */
const SCALARS = ['plain', '"double"', "'single'", '"on"', '"007"', '1.50', '0x1F', 'true', '~', 'é ü'];
/** No step puts a scalar in their place, since kpt fails if a function changes the kind of a node. */
const COLLECTIONS = ['[a,  "b"]', '{}', '{ a: 1,b: [] }'];

const OBJECTS = '.items[] | select(.spec.serial)';
const set = (key, value) => `.metadata.annotations["${key}"] = ${value}`;
const unset = (...keys) => keys.map((key) => `del(.metadata.annotations["${key}"])`).join(' | ');
const both = (key) => [`${INTERNAL}/${key}`, `config.kubernetes.io/${key}`];
const edit = (change) => `with(${OBJECTS}; ${change})`;
const ofSome = (dice) => `select(.spec.serial) | select(.spec.serial % 3 == ${dice.between(0, 2)})`;

/** kpt drops a clone that keeps the id which it gives under selectors. */
function clones(dice, tag, place) {
  const renamed = `.metadata.name += "-${tag}" | .spec.serial += ${1000 * 2 ** dice.unique('clone')}`;
  return `.items += [.items[] | ${ofSome(dice)} | . * {} | ${renamed} | ${unset('internal.config.k8s.io/kpt-resource-id')} | ${place}]`;
}

/** yq expressions. The tag is a word that no other step has. */
const EXPRESSIONS = {
  'changes nothing': () => '.',
  edits: (dice, tag) => edit(`.spec.${dice.pick(['size', 'mode', 'added', 'deep.er'])} = "${tag}"`),
  'edits list items': (dice, tag) => edit(`.spec.parts[${dice.pick(['0', '-1', ''])}].value = "${tag}"`),
  'edits a block of text': (_, tag) => edit(`.spec.script += "${tag}"`),
  'reads its config': (_, tag) => `.functionConfig.data.word as $word | ${edit(`.spec.${tag} = $word`)}`,
  renames: (_, tag) => edit(`.metadata.name += "-${tag}"`),
  'removes a key': (dice) => edit(`del(.spec.${dice.pick(['size', 'flow', 'notes'])})`),
  'removes a list item': () =>
    edit('del(.spec.parts[] | select(.name == "b")) | del(.spec.words[] | select(. == "b"))'),
  'adds list items in front': (_, tag) =>
    edit(`.spec.parts = [{"name": "${tag}", "value": 1}] + .spec.parts | .spec.words = ["${tag}"] + .spec.words`),
  'sorts lists': () => edit('.spec.parts |= sort_by(.name) | .spec.words |= sort'),
  'sorts keys': () => edit('sort_keys(.) | sort_keys(.spec) | sort_keys(.metadata)'),
  'reverses the items': () => '.items |= reverse',
  'clones to the usual path': (dice, tag) => clones(dice, tag, unset(...both('path'), ...both('index'))),
  'clones to a path': (dice, tag) => clones(dice, tag, set(`${INTERNAL}/path`, '"clones/" + .metadata.name + ".yaml"')),
  generates: (_, tag) => `.items += [${JSON.stringify(object(`v1 ConfigMap shop/${tag}`, { data: { a: 'yes' } }))}]`,
  deletes: (dice) => `del(.items[] | ${ofSome(dice)})`,
  moves: (dice, tag) =>
    `with(.items[] | ${ofSome(dice)}; ${set(dice.pick(both('path')), `"${tag}/" + .metadata.name + ".yaml"`)})`,
  'adds a comment': (_, tag) => edit(`.spec.serial line_comment = "added by ${tag}"`),
  'rewords comments': () =>
    edit('with(.. | select(line_comment == "draft*"); . line_comment = (line_comment | sub("draft", "final")))'),
  'strips comments': () => '... comments = ""',
  'adds results': (dice, tag) =>
    `.results += [{"message": "said by ${tag}", "severity": "${dice.pick(['info', 'warning', 'error'])}"}]`,
};

/** The name under which the test puts a function on `kpt-functions` on PATH. */
export const SDK_FUNCTION = 'sdk-function';
const OTHERS = [SDK_FUNCTION, 'truce-set-managed-by'];
export const ACTIONS = [...Object.keys(EXPRESSIONS), ...OTHERS];

class Dice {
  counts = new Map();
  constructor(private readonly draw) {}
  between = (min, max) => this.draw(() => fc.noBias(fc.integer({ min, max })));
  pick = (choices) => choices[this.between(0, choices.length - 1)];
  oneIn = (amount) => this.between(1, amount) === 1;
  times = (min, max, make) => Array.from({ length: this.between(min, max) }, (_, index) => make(index));
  shuffled = (list) => this.draw(() => fc.noBias(fc.shuffledSubarray(list, { minLength: list.length })));

  unique(series) {
    this.counts.set(series, (this.counts.get(series) ?? 0) + 1);
    return this.counts.get(series);
  }
}

/**
 * An object as entries: `text` is a line or a block, `above` and `beside` its comments, and `path` leads to its value.
 * In a path, a list item goes by its name or its text.
 */
function randomObject(dice) {
  const serial = dice.unique('object');
  const [step, dash] = [' '.repeat(dice.pick([2, 2, 4])), dice.pick(['', '  '])];
  const comment = (word) => (dice.oneIn(3) ? `# ${word} ${dice.unique('comment')}.` : undefined);
  const entry = (path, line, body = '') => {
    // kpt moves a comment that follows an anchor to another line, where a function would reword it.
    const [above, beside] = [comment('note'), comment(line.includes('&') ? 'note' : dice.pick(['note', 'draft']))];
    const lead = `${dice.oneIn(8) ? '\n' : ''}${above ? `${/^ */.exec(line)[0]}${above}\n` : ''}`;
    const text = `${line}${beside ? dice.pick([' ', '   ']) + beside : ''}\n${body}`;
    return { path, above, beside, lead, text, opens: /:( &\w+)?$/.test(line) };
  };
  const field = (path, value = '', body = '') =>
    entry(path, `${step.repeat(path.length - 1)}${path.at(-1)}:${value && ` ${value}`}`, body);
  const block = (key, indicator) => field(['spec', key], indicator, `${step}${step}one\n${step}${step}two # text\n`);
  const list = (key, item) => [field(['spec', key]), ...dice.shuffled(['a', 'b', 'c']).flatMap(item)];

  const entries = [
    field(['apiVersion'], 'example.com/v1'),
    field(['kind'], dice.pick(KINDS)),
    field(['metadata']),
    field(['metadata', 'name'], `thing-${serial}`),
    ...dice.times(0, 1, () => field(['metadata', 'namespace'], 'shop')),
    field(['metadata', 'labels']),
    field(['metadata', 'labels', 'tier'], dice.pick(TIERS)),
    field(['spec']),
    ...dice
      .shuffled([
        { ...field(['spec', 'serial']), beside: undefined, opens: false, text: `${step}serial: ${serial}\n` },
        field(['spec', 'size'], dice.pick(SCALARS)),
        field(['spec', 'mode'], dice.pick(SCALARS)),
        field(['spec', 'flow'], dice.pick(COLLECTIONS)),
        block('script', dice.pick(['|', '|-'])),
        block('notes', dice.pick(['>', '>-'])),
        list('words', (word) => entry(['spec', 'words', word], `${step}${dash}- ${word}`)),
        list('parts', (name) => [
          entry(['spec', 'parts', name, 'name'], `${step}${dash}- name: ${name}`),
          entry(['spec', 'parts', name, 'value'], `${step}${dash}  value: ${dice.pick(SCALARS)}`),
        ]),
        dice.oneIn(3)
          ? [field(['spec', 'base'], '&base'), field(['spec', 'base', 'cpu'], '1'), field(['spec', 'copy'], '*base')]
          : [],
      ])
      .flat(),
  ];
  return { serial, entries, text: entries.map(({ lead, text }) => lead + text).join('') };
}

/** No object may match two selectors of a step, which kpt cannot handle. */
function randomScope(dice) {
  const [kind, otherKind] = dice.shuffled(KINDS);
  const labels = { tier: dice.pick(TIERS) };
  const selectors = dice.pick([
    [{ kind }],
    [{ kind }, { kind: otherKind, labels }],
    [{ labels }],
    [{ namespace: 'shop' }],
  ]);
  return {
    ...(dice.oneIn(3) && { selectors }),
    ...(dice.oneIn(5) && { exclude: [dice.pick([{ kind }, { labels }])] }),
  };
}

function randomStep(dice, folder, { files, actions, hasJson }) {
  const action = dice.pick([...ACTIONS, SDK_FUNCTION].filter((each) => !hasJson || each !== 'adds a comment'));
  const tag = `step${dice.unique('step')}`;
  actions.push(action);
  if (action === 'truce-set-managed-by') return { exec: action, configMap: { manager: tag }, ...randomScope(dice) };

  const flags = hasJson && dice.oneIn(2) ? '--output-format json ' : '';
  const exec = action === SDK_FUNCTION ? action : `yq ${flags}'${EXPRESSIONS[action](dice, tag)}'`;
  const data = { word: `word-of-${tag}`, key: tag };
  if (!dice.oneIn(3)) return { exec, configMap: data, ...randomScope(dice) };
  const configPath = `${dice.pick(['', 'config/'])}${tag}.yaml`;
  files[folder + configPath] = yaml(object(`v1 ConfigMap config-of-${tag}`, { data }, { annotations: LOCAL }));
  return { exec, configPath, ...randomScope(dice) };
}

function addPackage(dice, folder, scene) {
  for (const name of dice.shuffled(['a.yaml', 'b.yml', 'more/c.yaml']).slice(dice.between(0, 2))) {
    const objects = dice.times(1, 3, () => randomObject(dice));
    const header = dice.pick(['', '', '# Licence\n\n', '# Licence\n---\n']);
    scene.files[folder + name] = header + objects.map(({ text }) => text).join('---\n');
    scene.objects.push(...objects);
  }
  const mutators = dice.times(folder === '' ? 1 : 0, folder === '' ? 4 : 2, () => randomStep(dice, folder, scene));
  const validators = dice.oneIn(3) ? [randomStep(dice, folder, { ...scene, actions: [] })] : [];
  scene.files[`${folder}Kptfile`] = yaml(
    kptfile(`package-${dice.unique('package')}`, [], { pipeline: { mutators, validators } }),
  );
}

/** kpt puts comments back into the JSON that a function has printed, and breaks it. */
function withoutComments(files) {
  const comments = / *# ((note|draft) \d+\.|Licence)/g;
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(comments, '')]));
}

/** Each has the files of a root package, the objects in them, and what its mutators do. */
export function randomPipelines(seed, amount) {
  return fc.sample(fc.gen(), { seed, numRuns: amount }).map((draw) => {
    const dice = new Dice(draw);
    const scene = { files: {}, objects: [], actions: [], hasJson: dice.oneIn(4) };
    for (const folder of dice.pick([[''], [''], ['', 'sub/'], ['', 'sub/', 'sub/inner/'], ['', 'one/', 'two/']])) {
      addPackage(dice, folder, scene);
    }
    return { ...scene, filesForKpt: scene.hasJson ? withoutComments(scene.files) : scene.files };
  });
}
