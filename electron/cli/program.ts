import { Command, Option } from 'commander';
import { RANK_BY_IDS } from '@shared/core/work/work';
import { DEFAULT_TABLE, SQL_DIALECTS } from '@shared/export/sql/dialects';
import { MODELS } from '@shared/models/registry';
import { version } from '../../package.json';
import { DEFAULT_THREADS, type Pool } from '../engine/threads/pool';
import { addAnswerFlags, answersOf } from './answer-flags';
import { compare, type CompareFlags } from './compare';
import { addDecisionFlags } from './decision-flags';
import { explain, type ExplainFlags } from './explain';
import { exportProjectModel, type ExportFlags } from './export';
import { describeModels, fit, type FitFlags } from './fit';
import { collect, wholeNumber } from './flag-values';
import { inspect, printInspection } from './inspect';
import { predict, type PredictFlags } from './predict';
import { addNewRowsFlags, addReadingFlags, readFile, type ReadingFlags } from './reading-flags';
import { rerun, type RerunFlags } from './rerun';
import { addStepFlags } from './step-flags';
import { addTaskFlags } from './task-flags';
import { testFile, type TestFlags } from './test';
import type { Printed } from './text';

interface CommonFlags extends ReadingFlags {
  json?: boolean;
  threads?: number;
}

const PROJECT = ['<project>', 'a .sepal project'] as const;
const MODEL = ['--model <name>', "the model's name or id (default: the project's chosen one)"] as const;
const BY = ['--by <column>', 'also score each level or band of this column'] as const;
const THREADS = [
  '--threads <n>',
  'how many threads to use; the result is the same',
  wholeNumber(1, 256),
] as const;
const AS_JSON = ['--json', 'print JSON'] as const;

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

function output(printed: Printed<unknown>, { json }: CommonFlags): void {
  print(json ? JSON.stringify(printed.json, null, 2) : printed.text());
}

export function createProgram(createPool: (threads: number) => Pool): Command {
  const program = new Command('sepal').description('Fit, compare and apply classifiers.').version(version);
  program.configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'sepal:')) });
  const ids = MODELS.map(({ id }) => id).join(', ');

  const tableCommand = (name: string, description: string): Command =>
    addReadingFlags(program.command(name).description(description).argument('<file>', 'a table')).option(
      ...AS_JSON,
    );

  const fittingCommand = (name: string, description: string): Command =>
    addDecisionFlags(addStepFlags(addTaskFlags(tableCommand(name, description))))
      .optionsGroup('Options:')
      .option('--save <project>', 'save the table, the task and the results as a .sepal project')
      .option('--test <file>', 'also score on this table, which has no part in any fit or ranking')
      .option(...THREADS);

  /** The threads start while the file is read. */
  function warmPool({ threads = DEFAULT_THREADS }: CommonFlags): Pool {
    const pool = createPool(threads);
    pool.warmUp();
    return pool;
  }

  tableCommand('inspect', 'describe the columns of a table').action(
    async (file: string, flags: CommonFlags) => {
      const json = inspect((await readFile(file, flags)).table);
      output({ json, text: () => printInspection(json) }, flags);
    },
  );

  fittingCommand('fit', 'fit one model and score it')
    .requiredOption('--model <id>', ids)
    .option('--set <key=value>', 'change a setting of the model; may be repeated', collect)
    .option(
      '--term <term>',
      'add A:B, "spline(A, DF)" or "bands(A, COUNT)" to a logistic model; may be repeated',
      collect,
    )
    .option(
      '--unit <feature=step>',
      'give a number’s odds ratio for this step, as Age=10; may be repeated',
      collect,
    )
    .option('--odds-ratios', 'add crude odds ratios and the tests of features, however large the table')
    .addHelpText('after', describeModels)
    .action(async (file: string, flags: CommonFlags & FitFlags) => {
      const pool = warmPool(flags);
      output(await fit(await readFile(file, flags), flags, pool), flags);
    });

  fittingCommand('compare', 'fit several models on the same folds, and rank them')
    .option('--models <id,id>', `all, or some of ${ids} (default: those that fit the time budget)`)
    .addOption(
      new Option('--rank-by <score>', 'the score to rank by').choices(RANK_BY_IDS).default('logLoss'),
    )
    .action(async (file: string, flags: CommonFlags & CompareFlags) => {
      const pool = warmPool(flags);
      output(await compare(await readFile(file, flags), flags, pool), flags);
    });

  program
    .command('explain')
    .description("say what drives a project's model")
    .argument(...PROJECT)
    .option(...MODEL)
    .option(...BY)
    .option(...AS_JSON)
    .action(async (project: string, flags: CommonFlags & ExplainFlags) =>
      output(await explain(project, flags), flags),
    );

  addNewRowsFlags(
    program.command('test').description("score a project's model on new rows, and look for drift"),
  )
    .argument(...PROJECT)
    .argument('<file>', 'a table of new rows, with or without the outcome')
    .option(...MODEL)
    .option(...BY)
    .option(...AS_JSON)
    .action(async (project: string, file: string, flags: CommonFlags & TestFlags) =>
      output(await testFile(project, file, flags), flags),
    );

  addNewRowsFlags(program.command('predict').description("classify new rows with a project's model"))
    .argument(...PROJECT)
    .argument('<file>', 'a table of new rows')
    .option(...MODEL)
    .requiredOption('--out <file>', 'the .csv or .xlsx file to write')
    .option('--top <n>', 'keep the n likeliest rows, likeliest first', wholeNumber(1, 1e9))
    .option('--reasons <n>', 'add each row’s n strongest reasons, in words', wholeNumber(1, 100))
    .option('--contributions', 'add base and c(FEATURE), which sum to the log-odds')
    .option('--remarks', 'add a last column that says what is in doubt about each row')
    .option('--name-model', 'add a column after all others that names the model')
    .action(async (project: string, file: string, flags: PredictFlags) =>
      print(await predict(project, file, flags)),
    );

  addAnswerFlags(
    addReadingFlags(program.command('rerun').description("fit a project's models again, on a new table")),
  )
    .argument(...PROJECT)
    .argument('<file>', 'the table that takes the place of its own')
    .option('--save <project>', 'save the new table and results; it may be the same project')
    .option(...THREADS)
    .option(...AS_JSON)
    .action(async (project: string, file: string, flags: CommonFlags & RerunFlags, command: Command) => {
      const done = await rerun(project, file, flags, answersOf(command), warmPool(flags));
      output(done, flags);
      if (done.refusal) throw done.refusal;
    });

  program
    .command('export')
    .description("write a project's model as SQL or as an Excel workbook")
    .argument(...PROJECT)
    .option(...MODEL)
    .requiredOption('--out <file>', 'the .sql or .xlsx file to write')
    .addOption(
      new Option('--dialect <database>', 'the database that runs the SQL')
        .choices(SQL_DIALECTS)
        .default('sqlite'),
    )
    .option('--table <name>', 'the table that the SQL reads', DEFAULT_TABLE)
    .action(async (project: string, flags: ExportFlags) => print(await exportProjectModel(project, flags)));

  return program;
}
