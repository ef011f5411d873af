import { formatCount } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { ROW_BYTES, rowTooLong } from '../scanner';

/**
 * One token: a quoted text, a bare word, a comma or brace, a comment, or a quotation mark left open.
 * As in Weka, only ASCII spaces part words: a wide or no-break space belongs to its label.
 */
const TOKEN =
  /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|[^ \t\r\n\f,{}%'"][^ \t\r\n\f,{}%]*|[,{}'"]|%.*/gs;
const ESCAPES: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t' };

export interface Line {
  line: number;
  /** Quoted tokens keep their quotation marks, which tell the label '?' from a missing value. */
  tokens: string[];
}

export function arffProblem(line: number, file: string, fault: string): Problem {
  return new Problem('bad-arff', `Line ${formatCount(line)} of ${file} ${fault}`);
}

export function unquote(token: string): string {
  if (token[0] !== "'" && token[0] !== '"') return token;
  return token.slice(1, -1).replace(/\\(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter);
}

export function isValue(token: string | undefined): token is string {
  return token !== undefined && token !== ',' && token !== '{' && token !== '}';
}

/** The lines that hold more than spaces and comments. */
export function* tokenLines(chunks: Iterable<Buffer>, file: string): Generator<Line> {
  let line = 0;
  function* tokenise(texts: string[]): Generator<Line> {
    for (const text of texts) {
      line++;
      const tokens: string[] = text.match(TOKEN) ?? [];
      if (tokens.at(-1)?.startsWith('%')) tokens.pop();
      if (tokens.includes("'") || tokens.includes('"'))
        throw arffProblem(line, file, 'has a quotation mark that is never closed.');
      if (tokens.length > 0) yield { line, tokens };
    }
  }

  let rest = '';
  for (const chunk of chunks) {
    // A CR at the very end waits: its LF may open the next chunk.
    const texts = (rest + chunk.toString()).split(/\r\n|\n|\r(?!$)/);
    rest = texts.pop() ?? '';
    yield* tokenise(texts);
    if (rest.length > ROW_BYTES) throw rowTooLong(line + 1, file);
  }
  yield* tokenise([rest]);
}
