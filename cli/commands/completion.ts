import { STDOUT, suggestion } from '../../lib/krm';
import { messages } from '../messages';
import type { Command } from '../command';
import { type Offers, offersFor } from '../completion/offers';
import { SCRIPTS } from '../completion/scripts';
import { Exit } from '../exit';
import { print } from '../output/terminal';

const SHELLS = [...SCRIPTS.keys()];

function printOffers(offers: Offers): Exit {
  if (offers === 'files') return Exit.Findings;
  print(STDOUT, offers.map((offer) => `${offer}\n`).join(''));
  return Exit.Success;
}

/** `commands` are all of them, this one included by the time that it runs. */
export function completion(commands: ReadonlyMap<string, Command>): Command {
  return {
    summary: 'Print a script that lets a shell complete these commands.',
    synopses: [`truce completion ${SHELLS.join('|')}`],
    description: `Prints a script that completes commands, options, functions and settings. To load it in every new shell:
  in ~/.bashrc:                   eval "$(truce completion bash)"
  in ~/.zshrc, after compinit:    eval "$(truce completion zsh)"
  in ~/.config/fish/config.fish:  truce completion fish | source`,
    options: [
      { name: 'offers', help: 'For the scripts: print what completes the words after --, or exit 1 if files do.' },
    ],
    operands: { first: SHELLS, takesPaths: false },
    run({ flags, positionals: [shell = '', ...others], rest }) {
      if (flags.has('offers')) return printOffers(offersFor(commands, rest));
      const script = SCRIPTS.get(shell);
      if (!script || others.length > 0)
        throw messages.failure('completion-usage', { suggestion: script ? '' : suggestion(shell, SHELLS) });
      print(STDOUT, script);
      return Exit.Success;
    },
  };
}
