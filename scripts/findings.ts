/** Prints docs/findings.md, with all that follows its introduction made anew from the tables of messages. */
import { readFileSync } from 'node:fs';
import { messageTables } from './message-tables';

const MARKER = '<!-- `make docs` writes the rest of this page from the messages.ts files. -->';

/** Each heading, with the folders whose tables it lists. */
const SECTIONS: Readonly<Record<string, readonly string[]>> = {
  'Settings, input and output': ['lib/krm'],
  'Files and git': ['lib/repo', 'lib/repo/layout', 'lib/engine'],
  Kptfiles: ['lib/engine/pipeline'],
  "Other people's functions": ['lib/engine/foreign'],
  Setters: ['functions/apply-setters'],
  'The command line': ['cli', 'cli/output'],
  'Setting up': ['features/init', 'features/new'],
  'Field retention': ['lib/kube', 'functions/strip-retained-fields', 'functions/retain-live-fields'],
  Owners: ['features/owners'],
  'Handing over': ['features/hand-over'],
  'Ignore rules': ['features/ignore-rules'],
  Propagation: ['functions/propagate-objects'],
  'Config Connector': ['lib/kube/config-connector', 'functions/opt-in-reconciler'],
  Inventories: ['functions/generate-inventory', 'lib/kube/inventory', 'features/audit'],
  'Labels and status': ['functions/set-managed-by', 'functions/disable-status'],
  Plans: ['features/plan/compare', 'features/plan'],
};

const unlisted = messageTables();
/** A code that is in several tables stands where it comes first. */
const listedCodes = new Set<string>();

function entriesFor(folder: string): string[] {
  const file = `${folder}/messages.ts`;
  const table = unlisted.get(file);
  if (!table) throw new Error(`there is no ${file}; update scripts/findings.ts`);
  unlisted.delete(file);
  const entries: string[] = [];
  for (const [name, { code = name, severity, cause = '', cure = '' }] of Object.entries(table)) {
    if (severity === 'info' || listedCodes.has(code)) continue;
    listedCodes.add(code);
    entries.push(`- \`${code}\` (${severity}). ${cause} **Cure:** ${cure}\n`);
  }
  return entries;
}

const sections = Object.entries(SECTIONS).map(
  ([heading, folders]) => `\n## ${heading}\n\n${folders.flatMap(entriesFor).join('')}`,
);
if (unlisted.size > 0) throw new Error(`give ${[...unlisted.keys()].join(', ')} a section in scripts/findings.ts`);
const [introduction = ''] = readFileSync('docs/findings.md', 'utf8').split(MARKER);
process.stdout.write(`${introduction}${MARKER}\n${sections.join('')}`);
