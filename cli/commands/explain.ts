import { join, posix } from 'node:path';
import { EXPLANATIONS } from '../../generated/explanations';
import { STDOUT, suggestion } from '../../lib/krm';
import { type Explanation, PLACEHOLDER } from '../../lib/krm/message-table';
import { pathsIn } from '../arguments';
import type { Command } from '../command';
import { Exit } from '../exit';
import { INSTALLATION } from '../installation';
import { messages } from '../messages';
import { print } from '../output/terminal';

const BY_NAME = new Map(Object.entries(EXPLANATIONS));
const CODES = [...new Set([...BY_NAME.values()].map(({ code }) => code))];

const LINK = /\[([^\]]+)\]\(([^)]+)\)/g;

/** A link becomes its words, and the page is named below. */
function describe({ code, severity, cause, cure }: Explanation): string {
  if (cure === undefined) {
    const wording = cause.replace(PLACEHOLDER, (_, slot: string) => slot.toUpperCase());
    return `${code} (${severity}) is no fault, and can be silenced. It reads: ${wording}\n`;
  }
  const text = `${code} (${severity})\nCause: ${cause}\nCure: ${cure}\n`;
  const pages = [...text.matchAll(LINK)].map(([, , link = '']) =>
    posix.join('docs', link.startsWith('#') ? `findings.md${link}` : link),
  );
  return text.replace(LINK, '$1') + pages.map((page) => `See: ${join(INSTALLATION, page)}\n`).join('');
}

/** The whole label may be pasted, as in "[set-managed-by: other-manager]". */
function codeIn(label: string): string {
  return label.replace(/^\[|]$/g, '').replace(/^.*:\s*/, '');
}

export const explain: Command = {
  summary: "Give the cause and the cure for a finding's code.",
  synopses: ['truce explain CODE'],
  description: `Gives the cause and the cure for the code at the end of a finding, such as other-manager.`,
  options: [],
  operands: { first: CODES, takesPaths: false },
  run(args) {
    const given = codeIn(pathsIn(args).join(' '));
    const explanation = BY_NAME.get(given);
    if (!explanation) throw messages.failure('explain-usage', { suggestion: given && suggestion(given, CODES) });
    print(STDOUT, describe(explanation));
    return Exit.Success;
  },
};
