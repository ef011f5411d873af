import { BrowserWindow } from 'electron';
import { Problem, type Warning } from '@shared/core/problem';
import type { ReportSnapshot } from '@shared/present/report/snapshot';
import { PAGE_ORIGIN } from './pages';
import { WEB_PREFERENCES } from './windows';

const DRAW_WITHIN_MS = 120_000;

/** Prints a report from a hidden window, once that signals that its fonts and charts are ready. */
export class Printer {
  private job: { snapshot: ReportSnapshot; ready?: (problem: Warning | null) => void } | null = null;

  async print(snapshot: ReportSnapshot): Promise<Uint8Array> {
    if (this.job) throw new Problem('busy', 'A report is already being exported.');
    const job: Printer['job'] = (this.job = { snapshot });
    const window = new BrowserWindow({
      show: false,
      webPreferences: { ...WEB_PREFERENCES, backgroundThrottling: false },
    });
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        const fail = (): void =>
          reject(new Problem('cannot-print', 'The report could not be drawn. Try it with fewer models.'));
        job.ready = (problem) =>
          problem
            ? reject(new Problem(problem.code, `The report could not be drawn. ${problem.message}`))
            : resolve();
        timer = setTimeout(fail, DRAW_WITHIN_MS);
        window.webContents.once('render-process-gone', fail);
        window.loadURL(`${PAGE_ORIGIN}/print.html`).catch(fail);
      });
      // The page's own @page rule gives the margins and the page numbers.
      return await window.webContents.printToPDF({
        pageSize: snapshot.options.paper,
        printBackground: true,
        generateTaggedPDF: true,
        generateDocumentOutline: true,
      });
    } finally {
      clearTimeout(timer);
      this.job = null;
      window.destroy();
    }
  }

  snapshot(): ReportSnapshot {
    if (!this.job) throw new Error('Nothing is being printed');
    return this.job.snapshot;
  }

  ready(problem: Warning | null): void {
    this.job?.ready?.(problem);
  }
}
