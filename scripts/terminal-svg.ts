/** Draws a command and its coloured output as a terminal would. The picture has its own background, to suit any page. */

const COLUMNS = 100;
const FONT_SIZE = 14;
/** A little more than the widest of the usual monospace fonts. */
const COLUMN_WIDTH = 8.5;
const LINE_HEIGHT = 20;
const MARGIN = 16;

const ESCAPE = '\x1b[';
/** What comes before this in a line, such as progress, has been wiped out. */
const CLEAR_LINE = `\r${ESCAPE}K`;

/** For each escape code that truce uses, the attributes of the text that follows. Its styles never nest. */
const STYLES: Readonly<Record<string, string>> = {
  1: 'font-weight="bold" fill="#ffffff"',
  2: 'fill="#9aa4af"',
  22: '',
  31: 'fill="#ff8078"',
  32: 'fill="#62d277"',
  33: 'fill="#e8c04f"',
  36: 'fill="#62cfdc"',
  39: '',
};

/** A word with the spaces before it. */
interface Word {
  readonly text: string;
  readonly style: string;
}

function wordsOf(line: string): Word[] {
  const shown = line.split(CLEAR_LINE).at(-1) ?? '';
  return `39m${shown}`.split(ESCAPE).flatMap((piece) => {
    const [, code = '', text = ''] = /^(\d+)m(.*)/.exec(piece) ?? [];
    const style = STYLES[code];
    if (style === undefined) throw new Error(`cannot draw the escape code that starts ${JSON.stringify(piece)}`);
    return text.split(/(?<! )(?= )/).map((word) => ({ text: word, style }));
  });
}

function wrap(words: readonly Word[]): Word[][] {
  let row: Word[] = [];
  const rows = [row];
  for (const word of words) {
    const width = [...row, word].map(({ text }) => text).join('').length;
    if (width <= COLUMNS) row.push(word);
    else {
      row = [{ ...word, text: word.text.trimStart() }];
      rows.push(row);
    }
  }
  return rows;
}

function wordAsSvg({ text, style }: Word): string {
  // Viewers differ on how to ask for runs of spaces to be kept, but all keep no-break spaces.
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll(' ', '\u00a0');
  return style && text ? `<tspan ${style}>${escaped}</tspan>` : escaped;
}

export function terminalAsSvg(command: string, output: string): string {
  const lines = [`$ ${command}`, ...output.trimEnd().split('\r\n')];
  const rows = lines.map(wordsOf).flatMap(wrap);
  const texts = rows.map((row, index) => {
    const baseline = MARGIN + FONT_SIZE + index * LINE_HEIGHT;
    return `<text x="${MARGIN}" y="${baseline}">${row.map(wordAsSvg).join('')}</text>`;
  });
  const width = COLUMNS * COLUMN_WIDTH + 2 * MARGIN;
  const height = rows.length * LINE_HEIGHT + 2 * MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<rect width="100%" height="100%" rx="8" fill="#1c2128"/>
<g font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="${FONT_SIZE}" fill="#d5dce4">
${texts.join('\n')}
</g>
</svg>
`;
}
