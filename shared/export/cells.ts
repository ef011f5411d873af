/** From a cell, however it is stored, to the number, date or label that Sepal would read in a file. */
import type { Reading } from '../core/work/reading';
import {
  allOf,
  anyOf,
  below,
  blank,
  blankIf,
  call,
  cases,
  choose,
  equals,
  ifBlank,
  isAmong,
  isBlank,
  lookup,
  minus,
  over,
  plus,
  times,
  type Operand,
} from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';
import { cleanText } from '../table/cells';
import { parseNumber } from '../table/parse-number';
import { daysOf } from './calendar';
import { replaced, textFrom } from './texts';

export type Conventions = Pick<Reading, 'decimal' | 'dateOrder' | 'missingMarkers'>;

/** The spellings of `isMissingLabel`. */
const USUAL_MARKERS =
  String.raw`NA na NaN nan NAN NaT <NA> NULL null (null) \N N/A n/a N/a n/A N.A. n.a. N.A n.a N.a. N.a ? . - -- --- ---- – — #N/A #NV #DIV/0! #VALUE! #VALEUR! #WERT! #REF! #BEZUG! #NUM! #ZAHL! #NULL! #SPILL! #CALC! #ERROR! #NAME?`.split(
    ' ',
  );
const IGNORED_SIGNS = [' ', "'", '%', '$', '€', '£', '¥'];
const TRUTH_WORDS = [
  ['true', 1],
  ['yes', 1],
  ['false', 0],
  ['no', 0],
] as const;

function markersOf({ missingMarkers }: Conventions): string[] {
  return missingMarkers?.map(cleanText).filter(Boolean) ?? USUAL_MARKERS;
}

/** A marker such as "NA" that is among `levels` stays a label. */
export function labelCell(name: string, levels: string[], reading: Conventions, stages: Stages): Exact {
  const text = stages.add(`${name}: as typed`, call('cellText', name));
  const markers = markersOf(reading).filter((marker) => !levels.includes(marker));
  return stages.add(`${name}: unless missing`, blankIf([isAmong(text, markers)], text));
}

function numberOfText(name: string, text: Exact, { decimal }: Conventions, stages: Stages): Exact {
  const marks: [string, string][] =
    decimal === ','
      ? [
          ['.', ''],
          [',', '.'],
        ]
      : [[',', '']];
  const signs = IGNORED_SIGNS.map((sign): [string, string] => [sign, '']);
  const digits = replaced(text, [...signs, ['−', '-'], ...marks], `${name}: digits`, stages);
  const number = stages.add(`${name}: from text`, call('parseNumber', digits));
  // A thousands mark has three digits after it. Otherwise it may be the other decimal mark.
  const place = call('position', text, marks[0][0]);
  const group = (offset: number): Exact => call('hasDigit', call('mid', text, plus(place, offset), 1));
  return cases(
    [
      [isBlank(text), blank()],
      [isBlank(number), lookup(call('lower', text), TRUTH_WORDS, NaN)],
      [equals(place, 0), number],
      [allOf(group(3), call('not', group(4))), number],
    ],
    blank(),
  );
}

/** Three numbers in the training file's order, or with the year first, and then perhaps a time. */
function dateOfText(name: string, text: Exact, { dateOrder }: Conventions, stages: Stages): Exact {
  const add = (part: string, value: Operand): Exact =>
    stages.add(`${name}: ${part}`, blankIf([isBlank(text)], value));
  const split = (whole: Exact, mark: string, count: number): Exact[] => {
    if (count === 1) return [whole];
    const place = add('place', call('position', call('&', whole, mark), mark));
    return [
      add('part', call('mid', whole, 1, minus(place, 1))),
      ...split(add('rest', textFrom(whole, plus(place, 1))), mark, count - 1),
    ];
  };
  const numberOf = (part: Exact): Exact => add('number', call('parseNumber', part));
  const [date, time] = split(
    replaced(
      text,
      [
        ['T', ' '],
        ['Z', ''],
        ['+00:00', ''],
        ['+00', ''],
      ],
      `${name}: in UTC`,
      stages,
    ),
    ' ',
    2,
  );
  const [a, b, c] = split(
    replaced(
      date,
      [
        ['/', '-'],
        ['.', '-'],
      ],
      `${name}: day`,
      stages,
    ),
    '-',
    3,
  ).map(numberOf);
  const clock = split(time, ':', 3).map((part) =>
    add('number', choose(equals(call('length', part), 0), 0, call('parseNumber', part))),
  );

  const unread = anyOf(...[a, b, c, ...clock].map(isBlank));
  const isYearFirst = dateOrder === 'ymd' ? allOf() : below(31, a);
  const [month, day] = dateOrder === 'dmy' ? [b, a] : dateOrder === 'mdy' ? [a, b] : [blank(), blank()];
  const part = (label: string, first: Exact, last: Exact): Exact =>
    add(label, blankIf([unread], choose(isYearFirst, first, last)));
  const [typedYear, m, d] = [part('year', a, c), part('month', b, month), part('day', c, day)];
  const y = add(
    'year',
    blankIf(
      [unread],
      plus(
        typedYear,
        cases(
          [
            [below(typedYear, 30), 2000],
            [below(typedYear, 100), 1900],
          ],
          0,
        ),
      ),
    ),
  );
  const days = add(
    'days',
    blankIf([isBlank(m), anyOf(below(m, 1), below(12, m), below(d, 1))], daysOf(y, m, d)),
  );
  const share = over(plus(times(3600, clock[0]), times(60, clock[1]), clock[2]), 86_400);
  return blankIf([isBlank(days), call('<=', daysOf(y, plus(m, 1), 1), days)], plus(days, share));
}

/** `unread` holds where the cell has digits that make no value here. Sepal may well read those, as it does "12 kg". */
export function numericCell(
  name: string,
  kind: 'number' | 'date',
  reading: Conventions,
  stages: Stages,
): { value: Exact; unread: Exact } {
  const stored = stages.add(`${name}: as stored`, call(kind === 'date' ? 'cellDate' : 'cellNumber', name));
  const markers = markersOf(reading).filter((marker) => /\d/.test(marker));
  const typed = stages.add(`${name}: as typed`, call('cellText', name));
  const text = stages.add(
    `${name}: text to read`,
    blankIf([call('not', isBlank(stored)), isAmong(typed, markers)], typed),
  );
  const codes =
    kind === 'date'
      ? []
      : markers.flatMap((marker) => parseNumber(marker, reading.decimal ?? '.')?.value ?? []);
  const read = (kind === 'date' ? dateOfText : numberOfText)(name, text, reading, stages);
  const value = stages.add(
    name,
    codes.length > 0
      ? cases(
          [
            [isBlank(stored), read],
            [isAmong(stored, codes), blank()],
          ],
          stored,
        )
      : ifBlank(stored, read),
  );
  return { value, unread: allOf(isBlank(value), call('hasDigit', text)) };
}
