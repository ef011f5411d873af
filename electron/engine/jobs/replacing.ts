import { bind, boundReading, type Binding, type NewTable } from '@shared/binding/bind';
import type { Answer } from '@shared/binding/change';
import type { DoneWork } from '@shared/binding/done-work';
import type { ReadingOptions } from '@shared/core/work/reading';
import type { Host } from '@shared/pipeline/context';
import { readColumnNames } from '../read/open';

interface Order<File> {
  before: DoneWork;
  file: File;
  answers: Answer[];
}

export const REPLACING_JOBS = {
  columnNames({ path, options }: { path: string; options: ReadingOptions }, host: Host): Promise<string[]> {
    return readColumnNames(path, options, host.poll);
  },

  boundReading(
    { before, file, answers }: Order<Pick<NewTable, 'first' | 'reading'>>,
    host: Host,
  ): ReadingOptions {
    return boundReading(before, file, answers, host.poll);
  },

  bind({ before, file, answers }: Order<NewTable>, host: Host): Binding {
    return bind(before, file, answers, host.poll);
  },
};
