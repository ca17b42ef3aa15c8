import { formatPatch, structuredPatch } from 'diff';
import type { Change } from './manifest';

const CONTEXT = 3;
/** The library's time grows with the square of the number of edits, so a file with many is compared in sections. */
const SPLICES_PER_SECTION = 50;
/** Unchanged lines that leave room for the context on both sides of a cut, even if a hunk slides. */
const QUIET_LINES = 12;

function lineCount(text: string): number {
  return text.split('\n').length - 1;
}

/** Pairs of old and new text that together make up the file. */
function sections({ before = '', after = '', splices }: Change): [string, string][] {
  const pairs: [string, string][] = [];
  let [oldStart, newStart, cursor, growth, pending] = [0, 0, 0, 0, 0];
  for (const { start, end, text } of splices) {
    const quiet = pending >= SPLICES_PER_SECTION ? before.slice(cursor, start).split('\n') : [];
    if (quiet.length > QUIET_LINES) {
      const cut = start - quiet.slice(-CONTEXT - 2).join('\n').length;
      pairs.push([before.slice(oldStart, cut), after.slice(newStart, cut + growth)]);
      [oldStart, newStart, pending] = [cut, cut + growth, 0];
    }
    growth += text.length - Math.max(0, end - Math.max(start, cursor));
    cursor = Math.max(cursor, end);
    pending++;
  }
  return [...pairs, [before.slice(oldStart), after.slice(newStart)]];
}

/** A patch in git's format, with `path` as the file's name. */
export function unifiedDiff(change: Change, path: string): string {
  let [oldLines, newLines] = [0, 0];
  const hunks = sections(change).flatMap(([before, after]) => {
    const patch = structuredPatch(path, path, before, after, undefined, undefined, { context: CONTEXT });
    const moved = patch.hunks.map((hunk) => ({
      ...hunk,
      oldStart: hunk.oldStart + oldLines,
      newStart: hunk.newStart + newLines,
    }));
    oldLines += lineCount(before);
    newLines += lineCount(after);
    return moved;
  });
  const [isCreate, isDelete] = [change.before === undefined, change.after === undefined];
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
