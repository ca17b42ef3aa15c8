/** Becomes dist/truce. It starts the command's own program in dist/cli/, or else the one that has all commands. */
import { isAscii } from 'node:buffer';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';

const folder = join(__dirname, 'cli');
const own = `${process.argv[2] ?? ''}.cjs`;
const filename = join(folder, readdirSync(folder).includes(own) ? own : 'all.cjs');

// `require` would decode the file as UTF-8, which takes Node 20 some milliseconds more than copying it does.
const bytes = readFileSync(filename);
const code = bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8');
const start = compileFunction(code, ['require', '__dirname'], { filename }) as (load: unknown, folder: string) => void;
start(createRequire(filename), folder);
