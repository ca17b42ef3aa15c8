/** Where output goes, and whether it may be coloured or redrawn. */
import type * as Picocolors from 'picocolors';
import { messageOf, systemCodeOf, printable } from '../../lib/krm';
import { messages } from '../../lib/krm/messages';
import { isTerminal, STDERR, write } from '../../lib/krm/stdio';
import { shortPath } from '../../lib/repo';

export type Colors = Readonly<Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan', (text: string) => string>>;

const asIs = (text: string): string => text;
const NO_COLORS: Colors = { bold: asIs, dim: asIs, red: asIs, green: asIs, yellow: asIs, cyan: asIs };

const SHOW_PROGRESS_AFTER_MS = 500;
const REDRAW_MS = 100;
/** A longer line might wrap, and could then not be cleared. */
const PROGRESS_WIDTH = 79;
const CLEAR_LINE = '\r\x1b[K';

function canRedraw(descriptor: number): boolean {
  return process.env.TERM !== 'dumb' && isTerminal(descriptor);
}

export function colorsFor(descriptor: number): Colors {
  if (process.env.NO_COLOR || !canRedraw(descriptor)) return NO_COLORS;
  // Loading picocolors sets up Node's streams, which a run without a terminal never needs.
  return (require('picocolors') as typeof Picocolors).createColors(true);
}

let showingProgress = false;
let nextProgress = Date.now() + SHOW_PROGRESS_AFTER_MS;

/** A reader that has left must not stop the work half-way. */
export function print(descriptor: number, text: string): void {
  try {
    if (showingProgress) write(STDERR, CLEAR_LINE);
    showingProgress = false;
    write(descriptor, text);
  } catch (error) {
    if (systemCodeOf(error) !== 'EPIPE') throw messages.failure('cannot-write-output', { reason: messageOf(error) });
  }
}

export function showProgress(text: string): void {
  if (Date.now() < nextProgress) return;
  nextProgress = Date.now() + REDRAW_MS;
  if (!canRedraw(STDERR)) return;
  print(STDERR, printable(text).slice(0, PROGRESS_WIDTH));
  showingProgress = true;
}

/** As in "[2/5] shop". `position` counts from 0. */
export function showFolderProgress(folder: string, position: number, total: number): void {
  showProgress(`[${position + 1}/${total}] ${shortPath(folder)}`);
}

/** Keeps the progress line up while the work waits for a program. */
export async function whileShowing<T>(show: () => void, work: () => Promise<T>): Promise<T> {
  show();
  const timer = setInterval(show, SHOW_PROGRESS_AFTER_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
