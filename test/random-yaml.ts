/** Random YAML documents in mixed styles. Their comments are numbered, which shows what text survived. */

export class Dice {
  constructor(private state) {}
  below(limit) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }
  chance(percent) {
    return this.below(100) < percent;
  }
  pick(list) {
    return list[this.below(list.length)];
  }
}

const SCALARS = ['a', 'two words', '"on"', "'it''s'", '0644', '1.0', 'yes', 'null', '"x\\ty"', '""', 'grüß', '!!str 7'];
const KEYS = ['a', 'b', 'c', 'name', 'a.b/c', '"q k"', '__proto__', 'spec'];

/** One to three documents. Some hold a list at the top, as a ResourceList does, and some texts lack the last line break. */
export function randomYaml(dice) {
  const anchors = [];
  const step = dice.pick([2, 2, 3, 4]);
  const compact = dice.chance(50);
  let serial = 0;
  const comment = () => (dice.chance(40) ? ` # c${serial++}` : '');
  const commentLine = (pad) => (dice.chance(15) ? `${pad}# c${serial++}\n` : '');
  const keys = () => [...new Set(Array.from({ length: 1 + dice.below(4) }, () => dice.pick(KEYS)))];
  const anchored = (isMap, write) => {
    if (!dice.chance(15)) return write('');
    const name = `x${serial++}`;
    const text = write(`&${name} `);
    anchors.push({ name, isMap });
    return text;
  };

  function flow(depth, pad) {
    if (anchors.length > 0 && dice.chance(10)) return `*${dice.pick(anchors).name} `;
    if (depth === 0 || dice.chance(40)) return anchored(false, (anchor) => anchor + dice.pick(SCALARS));
    const isMap = dice.chance(50);
    const [open, close] = isMap ? '{}' : '[]';
    if (dice.chance(10)) return open + close;
    if (dice.chance(8)) return `${open}${comment()}\n${commentLine(`${pad}  `)}${pad} ${close}`;
    return anchored(isMap, (anchor) => {
      const members = keys().map((key) => (isMap ? `${key}: ` : '') + flow(depth - 1, `${pad}  `));
      if (dice.chance(60)) return anchor + open + members.join(', ') + dice.pick(['', '', ',']) + close;
      if (dice.chance(25)) return `${anchor}${open}\n${pad}  ${members.join(', ')}\n${pad} ${close}`;
      const comma = (position) => (position < members.length - 1 || dice.chance(50) ? ',' : '');
      const lines = members.map(
        (member, position) => `${pad}  ${member}${comma(position)}${comment()}\n${commentLine(`${pad}  `)}`,
      );
      return `${anchor}${open}${comment()}\n${lines.join('')}${pad} ${close}`;
    });
  }

  function value(depth, pad, inList) {
    const roll = dice.below(100);
    if (roll < 5) return `${comment()}\n${commentLine(`${pad}  `)}`;
    if (roll < 13) return ` ${dice.pick(['|', '|-', '|+', '>'])}${comment()}\n${pad}  one\n${pad}  # two\n`;
    if (roll < 16) return ` long\n${pad}  plain\n`;
    if (depth === 0 || roll < 50) return ` ${flow(Math.min(depth, 2), pad).trimEnd()}${comment()}\n`;
    const isMap = roll < 80;
    const write = isMap ? map : list;
    if (inList && dice.chance(80)) return ` ${write(depth - 1, `${pad}  `).trimStart()}`;
    const inner = pad + ' '.repeat(!isMap && compact && !inList ? 0 : step);
    return anchored(
      isMap,
      (anchor) => `${` ${anchor}`.trimEnd()}${comment()}\n${commentLine(inner)}${write(depth - 1, inner)}`,
    );
  }

  const gap = (pad) => (dice.chance(8) ? '\n' : dice.chance(8) ? `${pad}# c${serial++}\n` : '');

  function map(depth, pad) {
    const maps = anchors.filter(({ isMap }) => isMap);
    const merge = maps.length > 0 && dice.chance(25) ? `${pad}<<: *${dice.pick(maps).name}${comment()}\n` : '';
    return (
      merge +
      keys()
        .map((key) => `${pad}${key}:${value(depth, pad, false)}${gap(pad)}`)
        .join('')
    );
  }

  function list(depth, pad) {
    return keys()
      .map(() => `${pad}-${value(depth, pad, true)}${gap(pad)}`)
      .join('');
  }

  function document() {
    // An alias cannot reach into another document.
    anchors.length = 0;
    if (dice.chance(45)) return map(3, '');
    const pad = compact ? '' : ' '.repeat(step);
    return `items:\n${list(2, pad)}${list(2, pad)}${dice.chance(50) ? map(1, '') : ''}`;
  }

  /** Parsers differ on a block scalar that ends the text without a line break, so a key is put after one. */
  const unterminated = (text) => (/# two\s*$/.test(text) ? `${text}last: z` : text.trimEnd());

  const documents = Array.from({ length: dice.pick([1, 1, 1, 2, 3]) }, document);
  const text = dice.pick(['', '', '# head\n\n---\n']) + documents.join('---\n');
  const ended = dice.chance(20) ? unterminated(text) : text;
  return dice.chance(15) ? ended.replaceAll('\n', '\r\n') : ended;
}

const STRINGS = [
  'new',
  'true',
  'n',
  '012',
  '1e3',
  '12:30',
  '2024-01-01',
  'a: b',
  'a, b',
  '#x',
  '',
  ' pad ',
  'l1\nl2\n',
  'l1\nl2',
  '\u0085',
  '<<',
  '*a',
  '~',
];

export function randomValue(dice, depth = 2) {
  const roll = dice.below(100);
  if (depth === 0 || roll < 55) return dice.chance(80) ? dice.pick(STRINGS) : dice.pick([1, -2.5, true, null]);
  const values = Array.from({ length: dice.below(3) }, () => randomValue(dice, depth - 1));
  return roll < 75 ? values : Object.fromEntries(values.map((value) => [dice.pick(STRINGS.slice(0, 11)), value]));
}
