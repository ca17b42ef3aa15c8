import { describeValues, type Schema, type Settings, takesAnyKey } from './schema';
import { shellCommand } from './wording';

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
  return `  ${key} (${describeValues(schema)}${fallback})\n${wrap((schema.description ?? '') + choices, '      ')}`;
}

export function functionHelp(fn: Settings<unknown>): string {
  const { name, kind, title, description, example, schema } = fn;
  const settings = takesAnyKey(fn)
    ? ['  any key (a string)']
    : Object.entries(schema.properties ?? {}).map(settingHelp);
  const pairs = Object.entries(example);
  const words = shellCommand(pairs.map(([key, value]) => `${key}=${value}`));
  return `truce-${name}: ${title}

${wrap(description, '')}

Usage: truce-${name} [--help | --version] < ResourceList

Settings, in a ConfigMap's data (lists are comma-separated) or the spec of a ${kind}:
${settings.join('\n')}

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
