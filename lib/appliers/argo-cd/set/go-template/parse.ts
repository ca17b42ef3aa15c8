/** Reads the common part of Go's template language. What it does not know is out of reach, and never taken for an error. */
import type { Action, Block, Pipeline, Template, Term } from './syntax';
import { failure, unsupported } from './values';

const STRING = /"(?:\\.|[^"\\\n])*"|`[^`]*`/.source;
/** A `-` beside the braces takes away the white space on that side. */
const ACTION = new RegExp(`\\{\\{(-\\s)?(/\\*.*?\\*/|(?:${STRING}|[^"\`])*?)(\\s-)?\\}\\}`, 'gs');
const TOKEN = new RegExp(`${STRING}|:=|\\)(?:\\.\\w+)*|[(|,]|[^\\s(|,):]+|\\S`, 'g');

const FIELDS = /^(\$\w*)?((?:\.\w+)*)$/;
const OPENERS = ['if', 'with', 'range'];
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['nil', null],
]);

const MAX_TOKENS = 500;
const MAX_DEPTH = 100;

function unquoted(token: string): string {
  if (token.startsWith('`')) return token.slice(1, -1);
  try {
    return JSON.parse(token) as string;
  } catch {
    throw unsupported('an unusual escape in a string');
  }
}

function termOf(token: string): Term {
  if (/^["`]/.test(token)) return { type: 'literal', value: unquoted(token) };
  if (/^-?(0|[1-9]\d{0,5})$/.test(token)) return { type: 'literal', value: Number(token) };
  const constant = CONSTANTS.get(token);
  if (constant !== undefined) return { type: 'literal', value: constant };
  if (/^[a-z]\w*$/i.test(token)) return { type: 'function', name: token };
  const [match, start = '.', fields = ''] = FIELDS.exec(token === '.' ? '' : token) ?? [];
  if (match === undefined) throw unsupported(token);
  return { type: 'fields', start, fields: fields.split('.').slice(1) };
}

/** Takes tokens up to a closing parenthesis or the end. */
function takePipeline(tokens: string[]): Pipeline {
  const commands: Term[][] = [[]];
  while (tokens[0] !== undefined && !tokens[0].startsWith(')')) {
    const token = tokens.shift() ?? '';
    if (token === '|') commands.push([]);
    else commands.at(-1)?.push(token === '(' ? takeParenthesized(tokens) : termOf(token));
  }
  return commands;
}

function takeParenthesized(tokens: string[]): Term {
  const start = takePipeline(tokens);
  const closing = tokens.shift();
  if (closing === undefined) throw failure('does not close a parenthesis');
  return { type: 'fields', start, fields: closing.split('.').slice(1) };
}

function actionOf(text: string): Action {
  const tokens: string[] = text.match(TOKEN) ?? [];
  if (tokens.length > MAX_TOKENS) throw unsupported('a very long action');
  const keywords: string[] = [];
  while ([...OPENERS, 'else', 'end'].includes(tokens[0] ?? '')) keywords.push(...tokens.splice(0, 1));
  const declared = tokens.splice(0, tokens.indexOf(':=') + 1).filter((token) => token.startsWith('$'));
  const pipeline = takePipeline(tokens);
  if (tokens.length > 0) throw failure('closes a parenthesis that is not open');
  return { keyword: keywords.join(' '), declared, pipeline };
}

function piecesOf(template: string): (string | Action)[] {
  const pieces: (string | Action)[] = [];
  let position = 0;
  let trimsStart = false;
  const addText = (text: string): void => {
    if (text.includes('{{')) throw failure('does not close an action');
    pieces.push(trimsStart ? text.trimStart() : text);
  };
  for (const match of template.matchAll(ACTION)) {
    const [whole, trimBefore, inside = '', trimAfter] = match;
    const before = template.slice(position, match.index);
    addText(trimBefore ? before.trimEnd() : before);
    if (!inside.startsWith('/*')) pieces.push(actionOf(inside));
    position = match.index + whole.length;
    trimsStart = Boolean(trimAfter);
  }
  addText(template.slice(position));
  return pieces;
}

/** The pieces that are left, with the next one last. */
type Stack = (string | Action)[];

/** Takes pieces up to an `else`, an `end` or the end of the text, and gives that too. */
function takeTemplate(stack: Stack, depth: number): [Template, Action | undefined] {
  const template: (string | Block)[] = [];
  for (let piece = stack.pop(); piece !== undefined; piece = stack.pop()) {
    if (typeof piece === 'string') template.push(piece);
    else if (piece.keyword === '') template.push({ ...piece, body: [], otherwise: [] });
    else if (OPENERS.includes(piece.keyword)) template.push(takeBlock(piece, stack, depth + 1));
    else return [template, piece];
  }
  return [template, undefined];
}

function takeBlock(opener: Action, stack: Stack, depth: number): Block {
  if (depth > MAX_DEPTH) throw unsupported('very deep nesting');
  const [body, closer] = takeTemplate(stack, depth);
  if (closer?.keyword.startsWith('else ')) {
    const chained = { ...closer, keyword: closer.keyword.slice('else '.length) };
    return { ...opener, body, otherwise: [takeBlock(chained, stack, depth + 1)] };
  }
  const [otherwise, end] = closer?.keyword === 'else' ? takeTemplate(stack, depth) : [[], closer];
  if (end?.keyword !== 'end') throw failure(`has no end for its ${opener.keyword}`);
  return { ...opener, body, otherwise };
}

export function parseTemplate(text: string): Template {
  const [template, stray] = takeTemplate(piecesOf(text).reverse(), 0);
  // It may belong to something that is not known here, such as `define`.
  if (stray) throw unsupported(`an ${stray.keyword} without an if, a with or a range`);
  return template;
}
