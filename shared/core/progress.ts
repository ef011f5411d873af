/** Curves that grow on screen while a fit runs; a few hundred points each. */
export interface LiveCurves {
  xTitle: string;
  yTitle: string;
  curves: { name: string; x: number[]; y: number[] }[];
}

/** Polls, and reports the share done. Reports are rate-limited, and only then is `live` called. */
export type Progress = (share: number, live?: () => LiveCurves) => void;

/** Reports the share done of work on a file. It is called often, and may throw to cancel. */
export type OnProgress = (share: number) => void;
