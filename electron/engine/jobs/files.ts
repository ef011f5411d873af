import type { ReadingOptions } from '@shared/core/work/reading';
import type { Draws } from '@shared/mcmc/types';
import type { Host } from '@shared/pipeline/context';
import type { Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { exportHeldOut, type HeldOutExport } from '../export/held-out';
import { exportModel } from '../export/model';
import { exportDraws } from '../export/parameters';
import { exportPredictions, type PredictionsExport } from '../export/predictions';
import { predictFile } from '../predict/predict-file';
import { readLabelled } from '../predict/read-labelled';
import { readResultFile, readTableFile, writeResultFile, writeTableFile } from '../project/kept-file';
import { readProject, writeProject, type Project } from '../project/project-file';
import { readTable } from '../read/read-table';

export const FILE_JOBS = {
  read({ path, options }: { path: string; options: ReadingOptions }, host: Host): Promise<Table> {
    return readTable(path, options, host.progress);
  },

  readProject({ path, sourceCopy }: { path: string; sourceCopy: string }, host: Host): Promise<Project> {
    return readProject(path, sourceCopy, host.progress);
  },

  writeProject(
    { path, project, sourcePaths }: { path: string; project: Project; sourcePaths: string[] },
    host: Host,
  ): Promise<void> {
    return writeProject(path, project, sourcePaths[0], host.progress, sourcePaths.slice(1));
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

  predict: predictFile,
  readLabelled,

  exportPredictions(request: PredictionsExport, host: Host): Promise<string> {
    return exportPredictions(request, host.progress);
  },

  exportHeldOut(request: HeldOutExport, host: Host): Promise<string> {
    return exportHeldOut(request, host.progress);
  },

  exportModel,

  exportDraws({ path, draws }: { path: string; draws: Draws }, host: Host): Promise<string> {
    return exportDraws(path, draws, host.progress);
  },
};
