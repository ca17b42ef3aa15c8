/** Levels of maps and lists. Real CustomResourceDefinitions reach 40. */
export const MAX_DEPTH = 200;

/** How many characters aliases may stand for, on top of the length of the text itself. */
export const MAX_ALIAS_GROWTH = 8 * 2 ** 20;

/** Each repair parses its stretch of text again; this many characters in all take a few seconds. */
export const MAX_REPAIR_WORK = 100 * 2 ** 20;

export const TOO_DEEP = `nested more than ${MAX_DEPTH} levels deep`;
