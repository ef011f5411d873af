import type { Change } from '../binding/change';
import type { Outcome, Warning } from '../core/problem';
import type { LiveCurves } from '../core/progress';
import type { Reading } from '../core/work/reading';
import type { Source, Work } from '../core/work/work';
import type { Criteria } from '../mcmc/types';
import type { Evaluation } from '../metrics/metrics';
import type { ModelInfo } from '../models/model';
import type { Grid } from '../present/grid';
import type { ReportSnapshot } from '../present/report/snapshot';
import type { TableSummary } from '../present/table-summary';
import type { TaskSummary } from '../present/task-summary';
import type { Answer } from './query';
import type { Export, FirstWork, NewRows, Replacement, TableChange } from './schemas/engine';
import type { Command, Kept, RecoveryFailure } from './schemas/main';

export type FitState =
  | {
      is: 'done';
      evaluation: Evaluation;
      /** The one that new rows are decided by. */
      cutoff: number;
      warnings: number;
      criteria?: Criteria;
      /** An earlier version of Sepal fitted it. It stands until it is fitted again. */
      earlier: boolean;
      /** Why fitting it again failed. */
      problem?: Warning;
    }
  | { is: 'fitting'; share: number; live?: LiveCurves }
  /** Too slow to start by itself, or cancelled. */
  | { is: 'waiting'; seconds: number; cancelled: boolean }
  | { is: 'failed'; problem: Warning }
  /** Its kind is not meant for the task. */
  | { is: 'skipped'; problem: Warning }
  /** The task has a problem. */
  | { is: 'blocked' };

/** The engine's answer to one revision of the work. */
export interface Status {
  revision: number;
  task: TaskSummary;
  models: { id: string; state: FitState }[];
  /** The keys of the current results. */
  results: string[];
  /** The keys of all that an answer can depend on. */
  keys: string[];
}

export interface OpenedFile {
  work: Work;
  table: TableSummary;
  /** The keys of the results that came with it. */
  results: string[];
  /** Of a project: it tells the file as it was opened from any later one. */
  stamp?: string;
}

export type Direction = 'undo' | 'redo';

/** A changed table, with one revision of the work carried over to it. */
export interface ChangedTable {
  revision: number;
  table: TableSummary;
  /** It has `source`, `test` and `report` only where the source is another. */
  changes: Pick<Work, 'reading' | 'steps' | 'task' | 'models'> &
    Partial<Pick<Work, 'source' | 'test' | 'report'>>;
  /** Set for an undo or a redo during which nothing was edited, which is then a move through the history. */
  direction: Direction | null;
}

/** What replacing the table would change. */
export interface ReplacementPreview {
  changes: Change[];
  /** The file that would go, without the rows that steps append to it. */
  old: { name: string; rows: number };
  /** Null where the file cannot be read. */
  table: { rows: number; reading: Reading; isSameFile: boolean } | null;
}

/** What the window asks of the engine. */
export interface EngineApi {
  /** These wait in one queue. On failure, what was open stays open. */
  open(file: NewRows, first: FirstWork): Promise<Outcome<OpenedFile>>;
  changeTable(change: TableChange): Promise<Outcome<void>>;
  previewReplacement(wanted: Replacement): Promise<Outcome<ReplacementPreview>>;
  replaceTable(wanted: Replacement): Promise<Outcome<void>>;
  /**
   * Answers with the revision and the keys of the results that the file holds, and its new stamp. Given a `stamp`,
   * it does not replace a file that has another (`changed-on-disk`).
   */
  save(
    file: Source,
    stamp?: string,
  ): Promise<Outcome<{ revision: number; results: string[]; stamp?: string }>>;
  /** Takes up work after a crash. `interrupted` names the models that the last engine died fitting. */
  recover(work: Work): Promise<Outcome<{ table: TableSummary; interrupted: string[] }>>;

  /** The start of a large file, at once; null where there is none to show. */
  firstRows(file: NewRows): Promise<Grid | null>;
  exportTable(wanted: Export, target: Source): Promise<Outcome<string>>;
  /** Whether a file's header has most of the open table's columns. */
  hasSameColumns(source: Source): Promise<boolean>;
  /** Lets go of the file that was previewed. */
  forgetReplacement(): void;
  cancelOpening(): void;
  /** Stops the opening, saving, predicting or exporting that is under way. */
  cancelFileWork(): void;

  catalogue(): ModelInfo[];
  /** Starts the quick fits that this work needs, and cancels the jobs that it outdates. */
  sync(work: Work, revision: number): void;
  fit(model: string): void;
  /** Starts every waiting fit that is expected to take less than this. */
  fitAll(seconds: number): void;
  cancel(model: string): void;

  /** Any of `QUERIES`. One that an edit outdates is rejected as `cancelled`. */
  ask(name: string, args: unknown): Promise<Answer<unknown>>;
}

/** What the engine tells the window. */
export interface WindowApi {
  status(status: Status): void;
  fileProgress(share: number): void;
  recoveryFailed(failure: RecoveryFailure): void;
  /** The window takes the table up and sends its work, or answers false if the work has been edited since. */
  adopt(changed: ChangedTable): Promise<boolean>;
}

export type Access = 'read' | 'write';

/** What the engine asks of the main process. */
export interface PathApi {
  pathOf(source: string, access: Access): string;
}

export const SCREENS = ['data', 'explore', 'models', 'compare', 'explain', 'predict', 'report'] as const;
export type Screen = (typeof SCREENS)[number];

/** The headings of docs/guide/reading-results.md, as links name them. */
export const MANUAL_TOPICS = [
  'the-confusion-matrix',
  'the-scores',
  'the-curves',
  'the-verdict',
  'odds-ratios',
  'drivers',
] as const;
export type ManualTopic = (typeof MANUAL_TOPICS)[number];

export interface RecentProject {
  source: Source;
  folder: string;
}

export type ChangedAnswer = 'save-as' | 'overwrite' | 'cancel';
export type UnsavedAnswer = 'save' | 'discard' | 'cancel';

/** What a window asks of the main process. Null means that the user cancelled a dialog. */
export interface MainApi {
  version(): string;
  /** The window can now carry out commands. */
  ready(): void;
  quit(): void;
  chooseSource(what: 'table' | 'table or project'): Promise<Source | null>;
  chooseTarget(title: string, type: 'csv' | 'xlsx' | 'sql' | 'sepal'): Promise<Outcome<Source | null>>;
  exampleSource(file: string): Source;
  /** The same file under a new id, so that it is read as it is now. */
  renewSource(source: Source): Outcome<Source>;
  pastedSource(text: string): Promise<Outcome<Source>>;
  /** Makes the page's own paste event happen. */
  paste(): void;
  keepWork(kept: Kept | null): void;
  keptWork(): (Kept & { recovered: boolean }) | null;
  askAboutUnsaved(): Promise<UnsavedAnswer>;
  askAboutChanged(project: Source): Promise<ChangedAnswer>;
  recentProjects(): RecentProject[];
  noteProject(project: Source): void;
  /** These two answer with the name of the file written. */
  exportPdf(snapshot: ReportSnapshot): Promise<Outcome<string | null>>;
  savePicture(title: string, type: 'png' | 'gif', bytes: Uint8Array): Promise<Outcome<string | null>>;
  showLastSaved(): void;
  showManual(topic: ManualTopic): void;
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
