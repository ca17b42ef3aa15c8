/** Reads and parses each file of the current folder, and nothing else: the least that any tool built on js-yaml has to do. */
import { readdirSync, readFileSync } from 'node:fs';
import { parseEvents } from 'js-yaml';
import { MAX_DEPTH } from '../../lib/yaml/limits';

for (const name of readdirSync('.')) parseEvents(readFileSync(name, 'utf8'), { maxDepth: MAX_DEPTH });
