import { resolve } from 'node:path';

/** The folder with the manual and the templates. This code runs from its dist/cli/. */
export const INSTALLATION = resolve(__dirname, '../..');
