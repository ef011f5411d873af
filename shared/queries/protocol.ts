import type { Outcome, Warning } from '../core/problem';
import type { LiveCurves } from '../core/progress';
import type { SurfaceMode } from '../core/work/examples';
import type { Task } from '../core/work/task';
import type { Recipe, Source, Work } from '../core/work/work';
import type { ConfusionRanges } from '../explain/confusion-ranges';
import type { SurfaceAnimation } from '../explain/surfaces/types';
import type { PairPlot } from '../explore/types';
import type { Criteria } from '../mcmc/types';
import type { Evaluation } from '../metrics/metrics';
import type { ModelInfo } from '../models/model';
import type { InputField } from '../predict/inputs';
import type { RowPrediction } from '../predict/predict';
import type { Cell, CellRows } from '../present/cell-rows';
import type { ComparisonView } from '../present/comparison';
import type { OverviewView } from '../present/explore/overview';
import type { Figure } from '../present/figures/figure';
import type { NormalsChoice, NormalsView } from '../present/figures/normals';
import type { SamplerFigures } from '../present/figures/sampler';
import type { Grid, GridPage } from '../present/grid';
import type { PredictionsView } from '../present/predictions';
import type { ReportSnapshot } from '../present/report';
import type { ResultView } from '../present/result-view';
import type { RowSort, RowView } from '../present/rows';
import type { Levels, TableSummary } from '../present/table-summary';
import type { TaskSummary } from '../present/task-summary';

export type FitState =
  | {
      is: 'done';
      evaluation: Evaluation;
      /** The one that new rows are decided by. */
      cutoff: number;
      warnings: number;
      criteria?: Criteria;
      /** Changes when the result's view does. */
      viewKey: string;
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
  /** The keys of the overlaid runs that are being fitted. */
  overlaying: string[];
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

export interface MadeTable {
  table: TableSummary;
  task: Task;
}

export interface TableApi {
  /** Answers with `task` fitted to the new table or, given none, a suggested one. On failure, what was open stays open. */
  openTable(recipe: Recipe, task: Task | null): Promise<Outcome<MadeTable>>;
  /** Fits a task that was edited during `openTable` to the new table. Only until the next `sync` for that table. */
  reconcileTask(task: Task): Task;
  /** Stops the opening, saving, predicting or exporting that is under way. */
  cancelFileWork(): void;
  /** The start of a large file, at once; null where there is none to show. */
  firstRows(file: NewRows): Promise<Grid | null>;
  rows(range: RowRange): Promise<RowView[]>;
  suggestTask(target: string): Task;
  findLevels(column: string, search: string): Levels;
}

export interface FittingApi {
  catalogue(): ModelInfo[];
  /** Starts the quick fits that this work needs, and cancels those that it no longer does. */
  sync(work: Work, revision: number): void;
  /** The fits that an earlier engine died in are not retried by themselves. */
  blame(models: string[], overlays: string[]): void;
  fit(model: string): void;
  /** Starts every waiting fit that is expected to take less than this. */
  fitAll(seconds: number): void;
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
  overview(): Promise<OverviewView | null>;
  pairPlot(features: string[]): Promise<NumberedPairPlot | null>;
  /** Null stands for the sum of the number features. */
  distribution(feature: string | null): Promise<Figure[] | null>;
  animation(model: string, features: string[], mode: SurfaceMode): Promise<Outcome<SurfaceAnimation> | null>;
}

export interface ComparingApi {
  /** Of the models that have a current result; null where none has. */
  comparison(): Promise<ComparisonView | null>;
  hardRows(which: 'disagreed' | 'allWrong', start: number): Promise<GridPage | null>;
  importance(model: string): Promise<Figure | null>;
}

export type Export =
  | { what: 'ranking' }
  | { what: 'held-out' | 'coefficients' | 'draws'; model: string }
  | { what: 'predictions'; model: string; rows: NewRows };

/** A file of rows to predict. */
export type NewRows = Pick<Recipe, 'source' | 'reading'>;

export interface PredictingApi {
  inputFields(): InputField[];
  predictRow(model: string, cells: string[]): RowPrediction | null;
  predictFile(model: string, rows: NewRows, start: number): Promise<Outcome<PredictionsView> | null>;
  exportTable(wanted: Export, target: Source): Promise<Outcome<string>>;
}

export interface OpenedProject {
  work: Work;
  table: TableSummary;
  /** Of the results that the file holds. */
  keys: string[];
}

export interface ProjectApi {
  openProject(file: Source): Promise<Outcome<OpenedProject>>;
  /** Answers with the keys of the results that the file holds. */
  saveProject(file: Source): Promise<Outcome<string[]>>;
  /** Takes up the results that an earlier engine kept for this work. */
  recover(work: Work): Promise<void>;
}

export interface ReportApi {
  reportSnapshot(): Promise<ReportSnapshot>;
}

/** What the window asks of the engine. A question that an edit outdates is rejected as `cancelled`. */
export type EngineApi = TableApi &
  FittingApi &
  ResultApi &
  ExploreApi &
  ComparingApi &
  PredictingApi &
  ProjectApi &
  ReportApi;

export interface EngineEvents {
  status(status: Status): void;
  fileProgress(share: number): void;
}

export type Access = 'read' | 'write';

/** What the engine asks of the main process. */
export interface PathApi {
  pathOf(source: string, access: Access): string;
}

export const SCREENS = ['data', 'explore', 'models', 'compare', 'predict', 'report'] as const;
export type Screen = (typeof SCREENS)[number];

export type Command =
  | { name: 'open' | 'save' | 'save-as' | 'save-and-quit' | 'export-pdf' | 'undo' | 'redo' | 'start-screen' }
  | { name: 'open-source'; source: Source }
  | { name: 'show'; screen: Screen };

/** What main keeps of the window's state. */
export interface Kept {
  work: Work;
  unsaved: boolean;
  /** The file that Save writes to. */
  project: Source | null;
}

export interface RecentProject {
  source: Source;
  folder: string;
}

export type UnsavedAnswer = 'save' | 'discard' | 'cancel';

/** What a window asks of the main process. Null means that the user cancelled a dialog. */
export interface MainApi {
  version(): string;
  /** The window can now carry out commands. */
  ready(): void;
  quit(): void;
  chooseSource(what: 'table' | 'table or project'): Promise<Source | null>;
  chooseTarget(title: string, type: 'csv' | 'xlsx' | 'sepal'): Promise<Outcome<Source | null>>;
  exampleSource(file: string): Source;
  pastedSource(text: string): Promise<Source>;
  /** Makes the page's own paste event happen. */
  paste(): void;
  keepWork(kept: Kept | null): void;
  keptWork(): (Kept & { recovered: boolean }) | null;
  askAboutUnsaved(): Promise<UnsavedAnswer>;
  recentProjects(): RecentProject[];
  noteProject(project: Source): void;
  /** These two answer with the name of the file written. */
  exportPdf(snapshot: ReportSnapshot): Promise<Outcome<string | null>>;
  savePicture(title: string, type: 'png' | 'gif', bytes: Uint8Array): Promise<Outcome<string | null>>;
  showLastSaved(): void;
  /** For the hidden window that is printed. */
  printJob(): ReportSnapshot;
  /** With what kept the report from being drawn, if anything. */
  printReady(problem: Warning | null): void;
}

export type MainReply<Name extends keyof MainApi> = Awaited<ReturnType<MainApi[Name]>>;

/** `window.preload`: what it hands the page is not checked yet. */
export interface Preload {
  call(name: string, args: unknown[]): Promise<unknown>;
  droppedSource(file: unknown): Promise<unknown>;
  onCommand(listener: (command: unknown) => void): void;
  connectEngine(): void;
}

/** `window.sepal`: the preload's functions, with their answers checked. */
export interface Bridge {
  call<Name extends keyof MainApi>(name: Name, ...args: Parameters<MainApi[Name]>): Promise<MainReply<Name>>;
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
