import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { ColumnKind } from '@shared/core/work/reading';
import { cleanText, excerpt } from '@shared/table/cells';
import type { DateOrder } from '@shared/table/parse-date';
import { dateRewriter } from './date-pattern';
import { arffProblem, isValue, unquote, type Line } from './lines';

export interface Attribute {
  name: string;
  kind: ColumnKind;
  /** A nominal attribute's values, in the order declared. */
  labels?: Set<string>;
  dateOrder?: DateOrder;
  /** Gives a date attribute's value year first, or null if it is not in the declared pattern. */
  rewriteDate?: (text: string) => string | null;
}

/** From a Java date pattern such as "dd/MM/yyyy". */
function dateOrderOf(pattern: string): DateOrder | undefined {
  if (pattern.startsWith('d')) return 'dmy';
  if (/^yy(?!y)/.test(pattern)) return 'ymd';
  return pattern.startsWith('M') ? 'mdy' : undefined;
}

function parseAttribute({ line, tokens }: Line, file: string): Attribute {
  const [, token, type, pattern = ''] = tokens;
  if (!isValue(token) || tokens.length < 3)
    throw arffProblem(line, file, 'needs a name and a type after @attribute.');
  const name = cleanText(unquote(token));
  switch (type.toLowerCase()) {
    case 'numeric':
    case 'real':
    case 'integer':
      return { name, kind: 'number' };
    case 'string':
      return { name, kind: 'text' };
    case 'date':
      return {
        name,
        kind: 'date',
        dateOrder: dateOrderOf(unquote(pattern)),
        rewriteDate: dateRewriter(unquote(pattern)),
      };
    case '{':
      if (tokens.at(-1) !== '}') throw arffProblem(line, file, 'does not close its list of values with “}”.');
      return { name, kind: 'category', labels: new Set(tokens.slice(3).filter(isValue).map(unquote)) };
    default:
      throw arffProblem(
        line,
        file,
        `gives ${quote(excerpt(name))} the type ${quote(excerpt(type))}. Sepal reads numeric, nominal, string ` +
          'and date attributes. A name with spaces needs quotation marks.',
      );
  }
}

/** Reads the lines up to and including @data. */
export function readAttributes(
  lines: Iterable<Line>,
  file: string,
): { attributes: Attribute[]; dataLine: number } {
  const attributes: Attribute[] = [];
  for (const declaration of lines) {
    const { line, tokens } = declaration;
    const keyword = tokens[0].toLowerCase();
    if (keyword === '@attribute') {
      attributes.push(parseAttribute(declaration, file));
    } else if (keyword === '@data') {
      if (attributes.length === 0) throw arffProblem(line, file, 'starts the data before any @attribute.');
      if (tokens.length > 1)
        throw arffProblem(line, file, 'has values after @data. Start them on a new line.');
      return { attributes, dataLine: line };
    } else if (keyword !== '@relation') {
      throw arffProblem(
        line,
        file,
        `starts with ${quote(excerpt(tokens[0]))}, where @attribute or @data belongs.`,
      );
    }
  }
  throw new Problem('bad-arff', `${file} ends before its @data line. It may have been cut short.`);
}
