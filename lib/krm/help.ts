import { describeValues, type Schema, type Settings } from './schema';
import { shellCommand } from './wording';

const WIDTH = 100;

function wrap(text: string, indent: string): string {
  const lines = text.match(new RegExp(`\\S(.{0,${WIDTH - indent.length - 1}}|\\S*)(?=\\s|$)`, 'g')) ?? [];
  return lines.map((line) => indent + line).join('\n');
}

function settingHelp([key, schema]: [string, Schema]): string {
  const fallback = schema.default === undefined ? '' : `; default ${JSON.stringify(schema.default)}`;
  const choices = schema.items?.enum ? ` They are ${schema.items.enum.join(', ')}.` : '';
  return `  ${key} (${describeValues(schema)}${fallback})\n${wrap((schema.description ?? '') + choices, '      ')}`;
}

export function functionHelp({ name, kind, title, description, example, schema }: Settings<unknown>): string {
  const pairs = Object.entries(example);
  const words = shellCommand(pairs.map(([key, value]) => `${key}=${value}`));
  return `truce-${name}: ${title}

${wrap(description, '')}

Usage: truce-${name} [--help | --version] < ResourceList

Settings, in a ConfigMap's data (lists are comma-separated) or the spec of a ${kind}:
${Object.entries(schema.properties ?? {})
  .map(settingHelp)
  .join('\n')}

Example, in a Kptfile:
  pipeline:
    mutators:
      - exec: truce-${name}
        configMap:
${pairs.map(([key, value]) => `          ${key}: ${JSON.stringify(value)}`).join('\n')}

Example, once:
  truce eval ${name} DIR -- ${words}
  kpt fn eval DIR --exec truce-${name} -- ${words}
`;
}
