/** Every command, in the order in which help lists them. */
import type { Command } from './command';
import { audit } from './commands/audit';
import { completion } from './commands/completion';
import { evaluate } from './commands/eval';
import { explain } from './commands/explain';
import { handOver } from './commands/hand-over';
import { ignoreRules } from './commands/ignore-rules';
import { init } from './commands/init';
import { list } from './commands/list';
import { create } from './commands/new';
import { owners } from './commands/owners';
import { plan } from './commands/plan';
import { render } from './commands/render';
import { snapshot } from './commands/snapshot';

export const COMMANDS = new Map<string, Command>(
  Object.entries({
    render,
    eval: evaluate,
    plan,
    init,
    audit,
    owners,
    'hand-over': handOver,
    'ignore-rules': ignoreRules,
    snapshot,
    list,
    explain,
    new: create,
  }),
);
COMMANDS.set('completion', completion(COMMANDS));
