/**
 * The diff library's time grows with the square of the number of edits. The splices say where the edits are, so a file
 * with many is cut, in the unchanged stretches between them, into sections that are compared one by one.
 */
import { formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import type { Result } from '../../lib/krm';
import type { Origin } from '../../lib/kube/secrets';
import { actionOf, type Change } from '../../lib/repo';
import { describeChange } from './changed-paths';
import { messages } from './messages';
import { showsSecret } from './secret-lines';

const CONTEXT_LINES = 3;
const SPLICES_PER_SECTION = 50;
/** Whole lines between a cut and the next edit: its context, and one more in case the library slides the hunk up. */
const LINES_AFTER_CUT = CONTEXT_LINES + 1;
/** An unchanged stretch with this many line breaks has room for that on both sides of a cut, and some to spare. */
const QUIET_LINES = 12;

/** The same place in the old and in the new text. */
interface Cut {
  readonly inBefore: number;
  readonly inAfter: number;
}

function countLineBreaks(text: string): number {
  return text.split('\n').length - 1;
}

/** How many characters before its end an unchanged stretch can be cut; undefined if it is too short for that. */
function roomForCut(unchanged: string): number | undefined {
  const lines = unchanged.split('\n');
  if (lines.length <= QUIET_LINES) return undefined;
  // The last of these is the start of the line on which the next edit begins.
  return lines.slice(-1 - LINES_AFTER_CUT).join('\n').length;
}

/** Where each section ends. The last one ends with the file. */
function sectionEnds({ before = '', after = '', splices }: Change): Cut[] {
  const cuts: Cut[] = [];
  let previousEnd = 0;
  let growth = 0;
  let splicesInSection = 0;
  for (const { start, end, text } of splices) {
    const room = splicesInSection >= SPLICES_PER_SECTION ? roomForCut(before.slice(previousEnd, start)) : undefined;
    if (room !== undefined) {
      cuts.push({ inBefore: start - room, inAfter: start - room + growth });
      splicesInSection = 0;
    }
    growth += text.length - (end - start);
    previousEnd = end;
    splicesInSection++;
  }
  return [...cuts, { inBefore: before.length, inAfter: after.length }];
}

function hunksOf(change: Change): StructuredPatchHunk[] {
  const { before = '', after = '' } = change;
  const hunks: StructuredPatchHunk[] = [];
  let start: Cut = { inBefore: 0, inAfter: 0 };
  let oldLinesAbove = 0;
  let newLinesAbove = 0;
  for (const end of sectionEnds(change)) {
    const oldText = before.slice(start.inBefore, end.inBefore);
    const newText = after.slice(start.inAfter, end.inAfter);
    const section = structuredPatch('', '', oldText, newText, undefined, undefined, { context: CONTEXT_LINES });
    for (const hunk of section.hunks) {
      hunks.push({ ...hunk, oldStart: hunk.oldStart + oldLinesAbove, newStart: hunk.newStart + newLinesAbove });
    }
    oldLinesAbove += countLineBreaks(oldText);
    newLinesAbove += countLineBreaks(newText);
    start = end;
  }
  return hunks;
}

function unifiedDiff(change: Change, hunks: StructuredPatchHunk[], path: string): string {
  const isCreate = actionOf(change) === 'create';
  const isDelete = actionOf(change) === 'delete';
  return formatPatch({
    oldFileName: isCreate ? '/dev/null' : `a/${path}`,
    newFileName: isDelete ? '/dev/null' : `b/${path}`,
    oldHeader: undefined,
    newHeader: undefined,
    isGit: true,
    isCreate,
    isDelete,
    hunks,
  });
}

/** One of the two. */
export interface Patch {
  readonly diff?: string;
  /** Says that the file is left out, and what would change in it. */
  readonly withheld?: Result;
}

/** In git's format, with `path` as the file's name. It is all or nothing, since part of one would apply without a word. */
export function patchFor(change: Change, path: string, origin: Origin): Patch {
  const hunks = hunksOf(change);
  if (!showsSecret(change, hunks, origin)) return { diff: unifiedDiff(change, hunks, path) };
  return { withheld: messages.result('patch-withheld', { file: change.file, changes: describeChange(change) }) };
}
