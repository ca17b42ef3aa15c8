export const MIB = 2 ** 20;

/** Levels of maps and lists. Real CustomResourceDefinitions reach 40. */
export const MAX_DEPTH = 200;

/** How many characters aliases may stand for, on top of the length of the text itself. */
export const MAX_ALIAS_GROWTH = 8 * MIB;

/** Each repair parses its stretch of text again; this many characters in all take a few seconds. */
export const MAX_REPAIR_WORK = 100 * MIB;

/** Nodes in one text. 128 MiB of ordinary manifests have 11 million. */
export const MAX_NODES = 20_000_000;

/** Entries of one map or list, and documents of one text. */
export const MAX_ENTRIES = 1_000_000;

/** Commas, brackets, dashes and lines in a stretch that has to be parsed in one go, as JSON has. */
export const MAX_SEPARATORS = 5_000_000;

export const TOO_DEEP = `nested more than ${MAX_DEPTH} levels deep`;
