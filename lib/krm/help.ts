import { type Description, describeValues, type Schema, takesAnyKey } from './schema';
import type { Table } from './message-table';
import { shellCommand } from '../text/wording';

const WIDTH = 100;

function wrap(text: string, indent: string): string {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    const fits = last !== undefined && `${last} ${word}`.length <= WIDTH;
    if (fits) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return lines.join('\n');
}

function settingHelp([key, schema]: [string, Schema]): string {
  const fallback = schema.default === undefined ? '' : `; default ${JSON.stringify(schema.default)}`;
  const choices = schema.items?.enum ? ` They are ${schema.items.enum.join(', ')}.` : '';
  const heading = `  ${key} (${describeValues(schema) || 'any value'}${fallback})`;
  const explanation = `${schema.description ?? ''}${choices}`.trim();
  return explanation === '' ? heading : `${heading}\n${wrap(explanation, '      ')}`;
}

function examples({ name, program, example }: Description): string {
  const pairs = Object.entries(example);
  const settings = pairs.map(([key, value]) => `\n          ${key}: ${JSON.stringify(value)}`).join('');
  const words = pairs.length > 0 ? ` -- ${shellCommand(pairs.map(([key, value]) => `${key}=${value}`))}` : '';
  const isBuiltIn = program !== name;
  return `Example, in a Kptfile:
  pipeline:
    mutators:
      - exec: ${program}${settings && `\n        configMap:${settings}`}

Example, once:
  truce eval ${isBuiltIn ? name : `--exec ${program}`} DIR${words}
  kpt fn eval DIR --exec ${program}${words}`;
}

function findings(table: Table): string {
  const entries = Object.entries(table).map(([code, { severity, text, cause, cure }]) => {
    const explanation = cause === undefined ? text : `${cause} ${cure ?? ''}`;
    return `  ${code} (${severity})\n${wrap(explanation, '      ')}`;
  });
  return entries.length > 0 ? `Findings:\n${entries.join('\n')}` : '';
}

/** @param table The messages, for a function that has no page of findings. */
export function functionHelp(fn: Description, table: Table = {}): string {
  const { program, kind, title, description, schema } = fn;
  const settings = takesAnyKey(fn)
    ? ['  any key (a string)']
    : Object.entries(schema.properties ?? {}).map(settingHelp);
  const sections = [
    title === '' ? program : `${program}: ${title}`,
    wrap(description, ''),
    `Usage: ${program} [--help | --version] < ResourceList`,
    `Settings, in a ConfigMap's data (lists are comma-separated) or the spec of a ${kind}:\n${settings.join('\n')}`,
    findings(table),
    examples(fn),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
