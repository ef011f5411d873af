import { type Source, stemOf, type Work } from '@shared/work';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { notices } from './notices.svelte';
import { session } from './session.svelte';
import { chooseTarget } from './target';

/** The project file, and whether it holds all that there is. */
class Project {
  file = $state.raw<Source | null>(null);
  /** The work as it was last saved or, for a table that was only opened, as it began. */
  private savedWork = $state.raw<Work | null>(null);
  /** The results that the file holds; null where a new result is no reason to save. */
  private savedKeys = $state.raw<string[] | null>(null);

  get unsaved(): boolean {
    const { savedKeys } = this;
    if (!session.opened) return false;
    return (
      session.opened.work !== this.savedWork ||
      (savedKeys !== null && session.doneKeys.some((key) => !savedKeys.includes(key)))
    );
  }

  begin(file: Source | null, work: Work | null, keys: string[] | null): void {
    [this.file, this.savedWork, this.savedKeys] = [file, work, keys];
    if (file) void window.sepal.call('noteProject', file);
  }

  /** Answers whether it was saved. */
  async save(elsewhere: boolean = false): Promise<boolean> {
    if (!session.opened) return false;
    const name = stemOf((this.file ?? session.opened.work.source).name);
    const file = this.file && !elsewhere ? this.file : await chooseTarget(name, 'sepal');
    if (!file) return false;
    const { work } = session.opened;
    const outcome = await busy.during(`Saving ${file.name}`, () => engine().saveProject(file));
    if (!outcome.ok) {
      if (outcome.problem.code !== 'cancelled')
        notices.fail(outcome.problem.message, [
          { label: 'Save elsewhere…', run: () => void this.save(true) },
        ]);
      return false;
    }
    this.begin(file, work, outcome.value);
    notices.show({
      tone: 'good',
      message: `Saved “${file.name}”, with its results and the whole of its source file.`,
    });
    return true;
  }

  /** Asks about unsaved work, and answers whether it may now be replaced. */
  async mayLeave(): Promise<boolean> {
    if (!this.unsaved) return true;
    const answer = await window.sepal.call('askAboutUnsaved');
    return answer === 'discard' || (answer === 'save' && (await this.save()));
  }
}

export const project = new Project();
