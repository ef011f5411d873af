import type { Reading, ReadingOptions } from '@shared/core/work/reading';
import type { Draws } from '@shared/mcmc/types';
import type { Host } from '@shared/pipeline/context';
import { predictTable, type Predictor } from '@shared/predict/predict';
import type { PredictedFile } from '@shared/queries/query';
import type { Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import {
  exportDraws,
  exportHeldOut,
  exportPredictions,
  type HeldOutExport,
  type PredictionsExport,
} from '../export';
import { readNewRows } from '../predict/read-new-rows';
import { readResultFile, readTableFile, writeResultFile, writeTableFile } from '../project/kept-file';
import { readProject, writeProject, type Project } from '../project/project-file';
import { readTable } from '../read/read-table';

interface PredictOrder {
  path: string;
  options: ReadingOptions;
  training: Reading;
  predictor: Predictor;
}

export const FILE_JOBS = {
  read({ path, options }: { path: string; options: ReadingOptions }, host: Host): Promise<Table> {
    return readTable(path, options, host.progress);
  },

  readProject({ path, sourceCopy }: { path: string; sourceCopy: string }, host: Host): Promise<Project> {
    return readProject(path, sourceCopy, host.progress);
  },

  writeProject(
    { path, project, sourcePath }: { path: string; project: Project; sourcePath: string },
    host: Host,
  ): Promise<void> {
    return writeProject(path, project, sourcePath, host.progress);
  },

  readResult({ path }: { path: string }): Promise<Result | null> {
    return readResultFile(path);
  },

  writeResult({ path, result }: { path: string; result: Result }): Promise<void> {
    return writeResultFile(path, result);
  },

  readKeptTable({ path }: { path: string }): Promise<Table | null> {
    return readTableFile(path);
  },

  writeKeptTable({ path, table }: { path: string; table: Table }): Promise<void> {
    return writeTableFile(path, table);
  },

  async predict({ path, options, training, predictor }: PredictOrder, host: Host): Promise<PredictedFile> {
    const rows = await readNewRows(path, options, predictor.inputs, training, host.progress);
    return { ...rows, predictions: predictTable(predictor, rows.table, host.poll) };
  },

  exportPredictions(request: PredictionsExport, host: Host): Promise<string> {
    return exportPredictions(request, host.progress);
  },

  exportHeldOut(request: HeldOutExport, host: Host): Promise<string> {
    return exportHeldOut(request, host.progress);
  },

  exportDraws({ path, draws }: { path: string; draws: Draws }, host: Host): Promise<string> {
    return exportDraws(path, draws, host.progress);
  },
};
