import { Command } from 'commander';
import { MODELS } from '@shared/models/registry';
import { version } from '../../package.json';
import { DEFAULT_THREADS, type Pool } from '../engine/pool';
import { describeModels, fit, type FitFlags } from './fit';
import { inspect, printInspection } from './inspect';
import { printFit } from './print-fit';
import { addReadingFlags, readFile, type ReadingFlags } from './reading-flags';
import { addTaskFlags, collect, wholeNumber } from './task-flags';

interface CommonFlags extends ReadingFlags {
  json?: boolean;
  threads?: number;
}

function output<Value>(value: Value, { json }: CommonFlags, print: (value: Value) => string): void {
  process.stdout.write(`${json ? JSON.stringify(value, null, 2) : print(value)}\n`);
}

export function createProgram(createPool: (threads: number) => Pool): Command {
  const program = new Command('sepal').description('Fit and score classifiers on a table.').version(version);
  program.configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'sepal:')) });

  const tableCommand = (name: string, description: string): Command =>
    addReadingFlags(program.command(name).description(description).argument('<file>', 'a table')).option(
      '--json',
      'print JSON',
    );

  tableCommand('inspect', 'describe the columns of a table').action(
    async (file: string, flags: CommonFlags) => {
      output(inspect((await readFile(file, flags)).table), flags, printInspection);
    },
  );

  addTaskFlags(tableCommand('fit', 'fit one model and score it'))
    .requiredOption('--model <id>', MODELS.map(({ id }) => id).join(', '))
    .option('--set <key=value>', 'change a setting of the model; may be repeated', collect)
    .option('--threads <n>', 'how many threads to use; the result is the same', wholeNumber(1, 256))
    .addHelpText('after', describeModels)
    .action(async (file: string, flags: CommonFlags & FitFlags) => {
      const pool = createPool(flags.threads ?? DEFAULT_THREADS);
      pool.warmUp();
      output(await fit(await readFile(file, flags), flags, pool), flags, printFit);
    });

  return program;
}
