import { resolve } from 'node:path';
import { projectFiles } from '../../features/new/project';
import { shellCommand, STDOUT } from '../../lib/krm';
import { createFolder } from '../../lib/repo';
import { pathsIn } from '../arguments';
import type { Command } from '../command';
import { Exit } from '../exit';
import { INSTALLATION } from '../installation';
import { messages } from '../messages';
import { print } from '../output/terminal';

export const create: Command = {
  summary: 'Start a function of your own, in TypeScript.',
  synopses: ['truce new NAME'],
  description: `Makes the folder NAME, with a small working function on krm-truce/sdk, its test, a README, a Dockerfile and an
example package.`,
  options: [],
  run(args) {
    const [given, surplus] = pathsIn(args);
    if (given === undefined || surplus !== undefined) throw messages.failure('new-usage');
    const folder = resolve(given);
    createFolder(folder, projectFiles(folder, INSTALLATION));
    print(
      STDOUT,
      `Created ${given}. Next:\n  ${shellCommand(['cd', given])}\n  npm install\n  npm test\n  npm run build\n`,
    );
    return Exit.Success;
  },
};
