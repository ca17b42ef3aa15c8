/**
 * Keeps two runs from writing in one folder at once. A run first puts down a file that names it, and then looks for
 * those of others, so of two that meet at least one gives way. Unlike a single lock file, this lets the claim of a
 * dead run be removed without a race.
 */
import { lstatSync, readdirSync, readlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { once, systemCodeOf } from '../../krm';
import { onFile } from '../tree/disk';
import { messages } from '../messages';

/** A claim is `.truce-PID-on-MACHINE.tmp`, and a new text `.truce-PID-NUMBER.tmp`. */
const TEMPORARY = /^\.truce-(?<pid>\d+)-(?:on-(?<machine>.*)|\d+)\.tmp$/;

/** Age is all there is to go by when the run is on another machine, or its process id has been given out again. */
const ABANDONED_AFTER_MS = 5 * 60 * 1000;

export function isTemporary(name: string): boolean {
  return TEMPORARY.test(name);
}

export function temporaryFile(folder: string, number: number): string {
  return join(folder, `.truce-${process.pid}-${number}.tmp`);
}

export function removeTemporary(file: string): void {
  try {
    unlinkSync(file);
  } catch {
    // It is gone already, or else a later run tries again.
  }
}

/** Containers can share a host name and still have process ids of their own. */
function processNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}

const thisMachine = once(() => `${hostname()}-${processNamespace()}`.replace(/[^\w.-]/g, ''));

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === 'EPERM';
  }
}

function isLiveClaim(folder: string, name: string): boolean {
  const { pid, machine } = TEMPORARY.exec(name)?.groups ?? {};
  if (machine === undefined) return false;
  const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
  if (!stats || Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) return false;
  return machine !== thisMachine() || isRunning(Number(pid));
}

/** Claims the folder, and removes what killed runs have left in it. Returns the claim, for `removeTemporary`. */
export function claimFolder(folder: string): string {
  const ownName = `.truce-${process.pid}-on-${thisMachine()}.tmp`;
  const ownClaim = join(folder, ownName);
  // A killed run may have had the same process id.
  removeTemporary(ownClaim);
  try {
    onFile('write', folder, () => {
      writeFileSync(ownClaim, '', { flag: 'wx' });
      const others = readdirSync(folder).filter((name) => isTemporary(name) && name !== ownName);
      const claim = others.find((name) => isLiveClaim(folder, name));
      if (claim !== undefined) throw messages.failure('another-run', { file: folder, claim });
      for (const leftover of others) removeTemporary(join(folder, leftover));
    });
    return ownClaim;
  } catch (error) {
    removeTemporary(ownClaim);
    throw error;
  }
}
