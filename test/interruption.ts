/** Makes something happen at an exact point of a run of `truce`, so that no test has to win a race. */
import { existsSync } from 'node:fs';
import { Sandbox } from './sandbox';

/** Loaded into the real program. Every call still goes to the real file system. */
const PRELOAD = `
const fs = require('node:fs');
const { spawnSync } = require('node:child_process');
const { INTERRUPTION, NODE_OPTIONS, ...env } = process.env;
const { call, path, line, reached } = JSON.parse(INTERRUPTION);

const pathsByDescriptor = new Map();
const { openSync } = fs;
fs.openSync = (file, ...rest) => {
  const descriptor = openSync(file, ...rest);
  pathsByDescriptor.set(descriptor, file);
  return descriptor;
};

const real = fs[call];
fs[call] = (...args) => {
  const result = real(...args);
  if (args.some((arg) => new RegExp(path).test(String(pathsByDescriptor.get(arg) ?? arg)))) {
    fs[call] = real;
    fs.writeFileSync(reached, '');
    spawnSync('bash', ['-c', line], { env: { ...env, TRUCE_PID: process.pid }, stdio: 'inherit' });
  }
  return result;
};
`;

const preload = new Sandbox({ 'preload.cjs': PRELOAD }).path('preload.cjs');

export const afterReading = (file) => ({ call: 'readFileSync', path: `/${file}$` });
export const afterReplacing = (file) => ({ call: 'renameSync', path: `/${file}$` });
/** When all is read, and the first of the new texts is about to be written beside its file. */
export const BEFORE_WRITING = { call: 'openSync', path: '/\\.truce-\\d+-0\\.tmp$' };
/** When the second of the new texts is about to be written beside its file. */
export const WHILE_STAGING = { call: 'openSync', path: '/\\.truce-\\d+-1\\.tmp$' };

/** Runs `command`, which waits at the point while the shell runs `line`, with the process id in `$TRUCE_PID`. */
export function runInterrupted(box, point, line, command = 'truce render') {
  const { env } = box;
  const reached = new Sandbox().path('reached');
  box.env = { ...env, NODE_OPTIONS: `--require ${preload}`, INTERRUPTION: JSON.stringify({ ...point, line, reached }) };
  // The exit keeps the shell alive, to report a death by signal as a status.
  const result = box.run(`${command}; exit $?`);
  box.env = env;
  if (!existsSync(reached))
    throw new Error(`${command} never called ${point.call} on ${point.path}:\n${result.output}`);
  return result;
}
