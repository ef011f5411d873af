import type { Command } from 'commander';
import { quote } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import type { PreparingStep } from '@shared/core/work/step';
import { withExactNames } from '@shared/expression/names';
import { namesOf, type Table } from '@shared/table/table';
import { collect } from './flag-values';
import { columnMeant } from './names';

export interface StepFlags {
  missingCode?: string[];
  derive?: string[];
}

export function addStepFlags(command: Command): Command {
  return command
    .optionsGroup('Preparing the table:')
    .option(
      '--missing-code <column=number>',
      'a number that means missing in that column; may be repeated',
      collect,
    )
    .option('--append <file>', 'add the rows of another file; may be repeated', collect)
    .option('--join <file>', 'add the columns of another file, matched by --on')
    .option('--on <key[=other]>', 'a key column of --join; may be repeated', collect)
    .option(
      '--derive <name=formula>',
      'add a column, such as "ratio=debt / income"; may be repeated',
      collect,
    );
}

export function stepsFromFlags(table: Table, { missingCode = [], derive = [] }: StepFlags): PreparingStep[] {
  const columns = namesOf(table);
  const blanking = missingCode.map((text): PreparingStep => {
    const equals = text.lastIndexOf('=');
    const typed = text.slice(equals + 1).trim();
    if (equals < 1 || typed === '' || !Number.isFinite(Number(typed))) {
      throw new Problem(
        'bad-task',
        `--missing-code takes COLUMN=NUMBER, such as age=-99, not ${quote(text)}.`,
      );
    }
    const { name } = columnMeant(table, text.slice(0, equals));
    return { do: 'missing', column: name, values: [Number(typed)] };
  });
  const deriving = derive.map((text): PreparingStep => {
    const equals = text.indexOf('=');
    if (equals < 1)
      throw new Problem(
        'bad-task',
        `--derive takes NAME=FORMULA, such as "ratio=debt / income", not ${quote(text)}.`,
      );
    const [name, formula] = [text.slice(0, equals).trim(), withExactNames(text.slice(equals + 1), columns)];
    columns.push(name);
    return { do: 'formula', name, formula };
  });
  return [...blanking, ...deriving];
}

/** The window shows these beside the steps. */
export function formulaNotes({ removals = [] }: Table): Warning[] {
  return removals.flatMap(({ step, note }) =>
    step.do === 'formula' && note
      ? [{ code: 'formula-note', message: `In ${quote(step.name)}: ${note}`, note: true }]
      : [],
  );
}
