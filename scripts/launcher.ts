/** Becomes dist/truce. It starts the command's own program in dist/cli/, or else the one that has all commands. */
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const folder = join(__dirname, 'cli');
const own = `${process.argv[2] ?? ''}.cjs`;
createRequire(__filename)(join(folder, readdirSync(folder).includes(own) ? own : 'all.cjs'));
