/** A plan as a pull request comment or a job summary: risks first, and long lists folded. */
import { count, describeResult, describeSubject, printable, type Result } from '../../../lib/krm';
import type { Section } from '../../../features/plan/compare/plan';
import { describePlace, type Finding, findingAt } from '../reporter';
import { countActions, linesOf, titleOf } from './lines';

/** GitHub takes 65,536 characters in a comment. The rest is for headings, and for what a job puts around it. */
const BUDGET_BYTES = 60_000;
/** So that many risks cannot crowd out every action. */
const BUDGET_FOR_RISKS = 35_000;
const LONGEST_LINE = 1500;
const PLACES_SHOWN = 10;
const UNFOLDED_RISKS = 10;
const UNFOLDED_LINES = 20;

function shortened(text: string): string {
  return text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
}

/** Inside a code span nothing is markup, a link or a mention. */
function code(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun === 0 ? fence + text + fence : `${fence} ${text} ${fence}`;
}

const PLAIN_WORD = /^[("]?([a-z]+(['-][a-z]+)*|\d+)[)",.;:]*$/i;

/** A command to copy ends its message, after a colon. */
const CLOSING_COMMAND = /(?<=: )(kubectl|git) .*$/;

/** Brackets and punctuation around a name stay outside its code span. */
function wordAsText(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  const [, name = word, punctuation = ''] = /^\(?(.+?)(\)?[,.;:]?)$/.exec(word) ?? [];
  return word.slice(0, -(name + punctuation).length) + code(name) + punctuation;
}

/** Messages hold users' names, so each word that is not plainly English goes into a code span. */
function asText(text: string): string {
  const line = shortened(printable(text));
  const command = CLOSING_COMMAND.exec(line);
  return line.slice(0, command?.index).replace(/[^ ]+/g, wordAsText) + (command ? code(command[0]) : '');
}

function inFile(result: Result): string {
  const place = describePlace(result);
  return place === undefined ? '' : ` in ${code(shortened(printable(place)))}`;
}

/** A list item, with the next few places in a list below it. */
function riskItem(finding: Finding): string {
  const severity = { error: '**Error**', warning: 'Warning', info: 'Note' }[finding.severity];
  const first = `- ${severity}${inFile(finding)}: ${asText(describeResult(finding))} (${code(finding.code)})`;
  const others = finding.places.slice(1, PLACES_SHOWN).map((place) => {
    const subject = describeSubject(place);
    return `Also${inFile(place)}${subject && `: ${asText(subject)}`}`;
  });
  const further = finding.places.length - PLACES_SHOWN;
  return [first, ...others, ...(further > 0 ? [`And ${further} more, below.`] : [])].join('\n  - ');
}

function folded(label: string, body: string): string {
  return `<details><summary>${label}</summary>\n\n${body}\n\n</details>`;
}

/** Hands out room for text until there is none left. */
class Budget {
  constructor(public bytes: number) {}

  /** The first pieces, as many as fit. Once one has not, no later call gets any. */
  take(pieces: readonly string[]): string[] {
    const taken: string[] = [];
    for (const piece of pieces) {
      this.bytes -= Buffer.byteLength(`${piece}\n`);
      if (this.bytes < 0) break;
      taken.push(piece);
    }
    return taken;
  }
}

function leftOut(amount: number, noun: string): string[] {
  return amount === 0 ? [] : [`_No room for ${count(amount, `more ${noun}`)}; \`--format text\` shows all._`];
}

function riskBlocks(findings: readonly Finding[]): string[] {
  if (findings.length === 0) return [];
  const furtherPlaces = findings.flatMap(({ places }) => places.slice(PLACES_SHOWN).map(findingAt));
  const risks = [...findings, ...furtherPlaces];
  const items = new Budget(BUDGET_FOR_RISKS).take(risks.map(riskItem));
  const unfolded = Math.min(findings.length, UNFOLDED_RISKS);
  const rest = items.slice(unfolded);
  return [
    '#### Risks',
    items.slice(0, unfolded).join('\n'),
    ...(rest.length > 0 ? [folded(count(rest.length, 'more risk'), rest.join('\n'))] : []),
    ...leftOut(risks.length - items.length, 'risk'),
  ];
}

/** No line can end the fence, since each starts with a mark or with four spaces. */
function actionsBlock({ actions }: Section, shown: readonly string[]): string {
  const fenced = ['```diff', ...shown, '```'].join('\n');
  return fenced.split('\n').length > UNFOLDED_LINES ? folded(countActions(actions), fenced) : fenced;
}

/** More than a section's fence and fold take. */
const FRAME_BYTES = 200;

function sectionBlocks(sections: readonly Section[], budget: Budget, showsAllValues: boolean): string[] {
  let unshown = 0;
  const blocks = sections.flatMap((section) => {
    budget.bytes -= FRAME_BYTES;
    const actions = section.actions.map((action) => linesOf(action, showsAllValues).map(shortened).join('\n'));
    const [heading, ...shown] = budget.take([`#### ${asText(titleOf(section))}`, ...actions]);
    unshown += actions.length - shown.length;
    if (heading === undefined) return [];
    return shown.length === 0 ? [heading] : [heading, actionsBlock(section, shown)];
  });
  return [...blocks, ...leftOut(unshown, 'action')];
}

export function planAsMarkdown(
  summary: string,
  findings: readonly Finding[],
  sections: readonly Section[],
  showsAllValues: boolean,
): string {
  const top = [`### ${summary}`, ...riskBlocks(findings)];
  const budget = new Budget(BUDGET_BYTES - Buffer.byteLength(top.join('\n\n')));
  return `${[...top, ...sectionBlocks(sections, budget, showsAllValues)].join('\n\n')}\n`;
}
