/** Lists that are written in one string, as a ConfigMap's values and annotations have to be. */

function splitLine(line: string): string[] {
  const entries: string[] = [];
  let start = 0;
  let openBrackets = 0;
  let openQuote: string | undefined;
  for (let at = 0; at < line.length; at++) {
    const char = line.charAt(at);
    if (openQuote !== undefined) {
      if (char === '\\') at++;
      else if (char === openQuote) openQuote = undefined;
    } else if (`'"`.includes(char)) openQuote = char;
    else if ('[({'.includes(char)) openBrackets++;
    else if ('])}'.includes(char)) openBrackets--;
    else if (char === ',' && openBrackets <= 0) {
      entries.push(line.slice(start, at));
      start = at + 1;
    }
  }
  return [...entries, line.slice(start)];
}

/** Splits at line breaks, and at commas outside brackets and quotes. */
export function splitList(text: string): string[] {
  const entries = text.split(/[\r\n]/).flatMap(splitLine);
  return entries.map((entry) => entry.trim()).filter((entry) => entry !== '');
}
