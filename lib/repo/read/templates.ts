/** Tells a template, which was never meant to parse as it stands, from a manifest with a typing error. */
import { Stream } from '../../yaml';

/** `{{ .Values.name }}` or `{% if debug %}`. */
const ACTION = /\{\{(?:[^{}]|\{[^{}]*\})*\}\}|\{%[^%]*%\}/g;
const CONTROL_ACTION = /\{\{-|\{\{\s*(if|range|with|define|include|template)\b|\{%/;

/** A line with nothing but actions goes, and any other action becomes a word. */
function withoutActions(text: string): string {
  const MARK = '\0';
  const lines = text.replace(ACTION, MARK).split('\n');
  const isOnlyActions = (line: string): boolean => line.includes(MARK) && line.replaceAll(MARK, '').trim() === '';
  return lines.map((line) => (isOnlyActions(line) ? '' : line.replaceAll(MARK, 'x'))).join('\n');
}

/** A parser notices a fault on its line or the next. */
function failsAtAction(text: string, line: number): boolean {
  const linesWithContent = text.split(/\r\n?|\n/, line).filter((each) => !/^\s*(#|$)/.test(each));
  return linesWithContent.slice(-2).some((each) => /\{[{%]/.test(each));
}

/** For text that fails to parse at `line`. Braces alone prove nothing, since alerting rules are full of them. */
export function isLikelyTemplate(text: string, line: number): boolean {
  const filledIn = withoutActions(text);
  if (filledIn === text) return false;
  const parses = Boolean(Stream.tryToRead(filledIn)?.documents.length);
  // What a template's branches and includes leave behind need not be YAML either.
  return parses || (CONTROL_ACTION.test(text) && failsAtAction(text, line));
}
