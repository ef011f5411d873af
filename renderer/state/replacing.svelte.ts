import type { Answer, Change } from '@shared/binding/change';
import type { ReadingOptions } from '@shared/core/work/reading';
import type { Source } from '@shared/core/work/work';
import type { ReplacementPreview } from '@shared/queries/protocol';
import type { Replacement } from '@shared/queries/schemas/engine';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { notices } from './notices.svelte';
import { place, show } from './place.svelte';
import { session } from './session.svelte';

export interface Proposal extends ReplacementPreview {
  wanted: Replacement;
  /** Where the file was only opened: opens it in place of the work. */
  startAfresh?: () => void;
}

/** A file that may take the table's place. Nothing changes until it is applied. */
class Replacing {
  proposal = $state.raw<Proposal | null>(null);

  /** The ids of the sources that are shown with the old model's scores. */
  compared = $state.raw<string[]>([]);

  readonly choose = async (): Promise<void> => {
    if (!session.opened)
      return notices.fail('Open a table or a project first: there is nothing to replace yet.');
    const source = await window.sepal.call('chooseSource', 'table');
    if (source && session.opened) this.proposal = await this.preview(this.firstWanted(source));
  };

  /** Answers whether the file is dealt with, as one is that has the table's columns and other contents. */
  async offer(source: Source, startAfresh: () => void): Promise<boolean> {
    if (!(await engine().hasSameColumns(source)) || !session.opened) return false;
    const proposal = await this.preview(this.firstWanted(source));
    if (proposal?.table?.isSameFile) {
      this.close();
      return false;
    }
    this.proposal = proposal && { ...proposal, startAfresh };
    return true;
  }

  /** Without a `choice`, the answer is taken back. */
  answer({ choices }: Change, choice?: Answer): Promise<void> {
    return this.revise(({ file, answers }) => {
      const others = answers.filter(
        (answer) => !choices.some((one) => one.do === answer.do && one.what === answer.what),
      );
      return { file, answers: choice ? [...others, { do: choice.do, what: choice.what }] : others };
    });
  }

  correctReading(change: ReadingOptions): Promise<void> {
    return this.revise(({ file, answers }) => ({
      answers,
      file: { ...file, reading: { ...file.reading, ...change } },
    }));
  }

  async apply(): Promise<void> {
    if (!this.proposal) return;
    const { wanted } = this.proposal;
    this.proposal = null;
    const outcome = await busy.during('change', `Reading ${wanted.file.source.name}`, () =>
      engine().replaceTable(wanted),
    );
    if (!outcome.ok) return notices.report(outcome.problem);
    this.compared = [...this.compared, wanted.file.source.id];
    place.typed = [];
    show('data');
  }

  readonly close = (): void => {
    this.proposal = null;
    void engine().forgetReplacement();
  };

  private firstWanted(source: Source): Replacement {
    return { file: { source, reading: session.work.reading }, answers: [] };
  }

  private async preview(wanted: Replacement): Promise<Proposal | null> {
    notices.outdate();
    const outcome = await busy.during('preview', `Reading ${wanted.file.source.name}`, () =>
      engine().previewReplacement(wanted),
    );
    if (!outcome.ok) notices.report(outcome.problem);
    return outcome.ok ? { ...outcome.value, wanted } : null;
  }

  private async revise(change: (wanted: Replacement) => Replacement): Promise<void> {
    if (!this.proposal) return;
    const wanted = change(this.proposal.wanted);
    this.proposal = { ...this.proposal, wanted };
    const revised = await this.preview(wanted);
    // The dialog may have been closed, or given another answer, meanwhile.
    if (this.isShown(wanted)) this.proposal = revised && { ...this.proposal, ...revised };
  }

  private isShown(wanted: Replacement): boolean {
    return this.proposal?.wanted === wanted;
  }
}

export const replacing = new Replacing();
