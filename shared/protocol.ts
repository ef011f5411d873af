import type { Evaluation } from './evaluation/metrics';
import type { Film, Overview, PairPlot, SurfaceMode } from './explore/types';
import type { Figure } from './figures/figure';
import type { NormalsChoice, NormalsView } from './figures/normals';
import type { SamplerFigures } from './figures/sampler';
import type { ConfusionRanges } from './fitting/confusion-ranges';
import type { LiveCurves, ModelInfo } from './models/model';
import type { Criteria } from './models/parts';
import type { Outcome, Warning } from './problem';

import type { Task } from './task/task';
import type { Cell, CellRows } from './views/cell-rows';
import type { GridPage } from './views/memberships';
import type { ReportSnapshot } from './views/report';
import type { ResultView } from './views/result-view';
import type { RowSort, RowView } from './views/rows';
import type { TableSummary } from './views/table-summary';
import type { TaskSummary } from './views/task-summary';
import type { Recipe, Source, Work } from './work';

export type FitState =
  | {
      is: 'done';
      evaluation: Evaluation;
      warnings: number;
      criteria?: Criteria;

      /** Changes when the result's view does. */ viewKey: string;
    }
  | { is: 'fitting'; share: number; live?: LiveCurves }
  /** Too slow to start by itself, or cancelled. */
  | { is: 'waiting'; seconds: number; cancelled: boolean }
  | { is: 'failed'; problem: Warning }
  /** The task has a problem. */
  | { is: 'blocked' };

export interface ModelStatus {
  id: string;
  /** A hash of the table, the task and the model's settings. */
  key: string;
  state: FitState;
}

/** The engine's answer to one revision of the work. */
export interface Status {
  revision: number;
  taskKey: string;
  task: TaskSummary;
  models: ModelStatus[];
}

export interface RowRange {
  start: number;
  count: number;
  firstColumn: number;
  columnCount: number;
  sort: RowSort | null;
}

export interface TableApi {
  /** Answers with `task` fitted to the new table or, given none, a suggested one. On failure, what was open stays open. */
  openTable(recipe: Recipe, task: Task | null): Promise<Outcome<{ table: TableSummary; task: Task }>>;
  cancelOpening(): void;
  rows(range: RowRange): Promise<RowView[]>;
  suggestTask(target: string): Task;
}

export interface FittingApi {
  catalogue(): ModelInfo[];
  /** Starts the quick fits that this work needs, and cancels those that it no longer does. */
  sync(work: Work, revision: number): void;
  /** The fits that an earlier engine died in are not retried by themselves. */
  blame(keys: string[]): void;
  fit(model: string): void;
  cancel(model: string): void;
}

/** An answer is null unless the model's result is current, and has the part that is asked about. */
export interface ResultApi {
  result(model: string): ResultView | null;
  cellRows(model: string, cell: Cell, start: number): CellRows | null;
  confusionRanges(model: string): Promise<ConfusionRanges | null> | null;
  samplerFigures(model: string, parameter: string | null): SamplerFigures | null;
  normals(model: string, wanted: Partial<NormalsChoice>): { choice: NormalsChoice; view: NormalsView } | null;
  memberships(model: string, start: number): GridPage | null;
}

export type NumberedPairPlot = PairPlot & { rowNumbers: Int32Array };

/** An answer is null while the task has a problem. */
export interface ExploreApi {
  overview(): Promise<Overview | null>;
  pairPlot(features: string[]): Promise<NumberedPairPlot | null>;
  /** Null stands for the sum of the number features. */
  distribution(feature: string | null): Promise<Figure[] | null>;
  film(model: string, features: string[], mode: SurfaceMode): Promise<Outcome<Film> | null>;
}

export interface ReportApi {
  reportSnapshot(): Promise<ReportSnapshot>;
}

/** What the window asks of the engine. */
export type EngineApi = TableApi & FittingApi & ResultApi & ExploreApi & ReportApi;

export interface EngineEvents {
  status(status: Status): void;
  readingProgress(share: number): void;
}

/** What the engine asks of the main process. */
export interface PathApi {
  pathOf(source: string): string;
}

export const SCREENS = ['data', 'explore', 'models', 'report'] as const;
export type Screen = (typeof SCREENS)[number];

export type Command =
  | { name: 'open' | 'export-pdf' | 'undo' | 'redo' | 'start-screen' }
  | { name: 'open-source'; source: Source }
  | { name: 'show'; screen: Screen };

/** What a window asks of the main process. Null means that the user cancelled a dialog. */
export interface MainApi {
  version(): string;
  chooseTable(): Promise<Source | null>;
  exampleSource(file: string): Source;
  pastedSource(text: string): Promise<Source>;
  /** Makes the page's own paste event happen. */
  paste(): void;
  /** Main keeps the work, so that it outlives the window and the engine. */
  keepWork(work: Work): void;
  keptWork(): Work | null;
  /** Answers with the name of the file written. */
  exportPdf(snapshot: ReportSnapshot): Promise<Outcome<string | null>>;
  savePicture(title: string, type: 'png' | 'gif', bytes: Uint8Array): Promise<Outcome<string | null>>;
  showLastExport(): void;
  /** For the hidden window that is printed. */
  printJob(): ReportSnapshot;
  printReady(): void;
}

/** The preload's `window.sepal`. */
export interface Bridge {
  call<Name extends keyof MainApi>(
    name: Name,
    ...args: Parameters<MainApi[Name]>
  ): Promise<Awaited<ReturnType<MainApi[Name]>>>;
  /** The path of a dropped file goes from the preload to main, and never through the page. */
  droppedSource(file: unknown): Promise<Source | null>;
  onCommand(listener: (command: Command) => void): void;
  /** Asks for a port to the engine. It comes as a window message, as does another after each restart. */
  connectEngine(): void;
}

export const CHANNELS = {
  call: 'sepal:call',
  dropped: 'sepal:dropped',
  command: 'sepal:command',
  connect: 'sepal:connect',
  enginePort: 'sepal:engine-port',
} as const;
