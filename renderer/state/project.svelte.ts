import { quote } from '@shared/core/format';
import { stemOf, type Source, type Work } from '@shared/core/work/work';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { notices } from './notices.svelte';
import { recovery } from './recovery.svelte';
import { session } from './session.svelte';
import { chooseTarget } from './target';

/** The project file, and whether it holds all that there is. */
class Project {
  file = $state.raw<Source | null>(null);
  /** Of the file as it was opened or last saved. */
  stamp = $state<string | undefined>();
  /** The work as it was last saved or, for a table that was only opened, as it began. */
  private savedWork = $state.raw<Work | null>(null);
  /** The results that the file holds; null where a new result is no reason to save. */
  private savedKeys = $state.raw<string[] | null>(null);
  /** Ends with the last save that was asked for, however that goes. */
  private saving: Promise<unknown> = Promise.resolve();

  /** Whether it is open or waits to be recovered. */
  get work(): Work | null {
    return session.opened?.work ?? recovery.work;
  }

  get unsaved(): boolean {
    const { savedKeys } = this;
    return this.isEdited || (savedKeys !== null && session.doneKeys.some((key) => !savedKeys.includes(key)));
  }

  private get isEdited(): boolean {
    return this.work !== null && (this.work !== this.savedWork || busy.has('change', 'save'));
  }

  begin(file: Source | null, work: Work | null, keys: string[] | null, stamp?: string): void {
    [this.file, this.savedWork, this.savedKeys, this.stamp] = [file, work, keys, stamp];
    if (file) void window.sepal.call('noteProject', file);
  }

  /** Answers whether it was saved. */
  save(elsewhere: boolean = false): Promise<boolean> {
    const saved = this.saving.then(() => this.chooseAndWrite(elsewhere));
    this.saving = Promise.allSettled([saved]);
    return saved;
  }

  /** Answers whether the work may now be left. What was edited during the save is asked about in its turn. */
  async saveToLeave(): Promise<boolean> {
    return (await this.save()) && (!this.isEdited || this.mayLeave());
  }

  /** Asks about unsaved work, and answers whether it may now be replaced. */
  async mayLeave(): Promise<boolean> {
    await this.saving;
    if (!this.unsaved) return true;
    const answer = await window.sepal.call('askAboutUnsaved');
    return answer === 'discard' || (answer === 'save' && this.saveToLeave());
  }

  private async chooseAndWrite(elsewhere: boolean): Promise<boolean> {
    if (!this.work) return false;
    // Save is meant for the work that is here, which a file that is being opened would replace.
    if (busy.has('open')) await engine().cancelOpening();
    await recovery.read();
    if (!session.opened) {
      notices.fail('Nothing was saved: a project holds its table, which has to be read first.');
      return false;
    }
    const { source } = session.work;
    const name = stemOf((this.file ?? source).name);
    const file = this.file && !elsewhere ? this.file : await chooseTarget(name, 'sepal');
    if (!file || session.opened?.work.source !== source) return false;
    // The dialog has asked about replacing a file that was chosen in it.
    return this.write(file, file === this.file ? this.stamp : undefined);
  }

  private async askAboutChanged(file: Source): Promise<boolean> {
    const answer = await window.sepal.call('askAboutChanged', file);
    if (answer === 'cancel' || file !== this.file) return false;
    return answer === 'overwrite' ? this.write(file) : this.chooseAndWrite(true);
  }

  private async write(file: Source, expected?: string): Promise<boolean> {
    const outcome = await busy.during('save', `Saving ${file.name}`, () => engine().save(file, expected));
    if (!outcome.ok) {
      if (outcome.problem.code === 'changed-on-disk') return this.askAboutChanged(file);
      if (outcome.problem.code !== 'cancelled')
        notices.fail(outcome.problem.message, [
          { label: 'Save elsewhere…', run: () => void this.save(true) },
        ]);
      return false;
    }
    const { revision, results, stamp } = outcome.value;
    this.begin(file, revision === session.revision ? session.work : null, results, stamp);
    notices.show({
      tone: 'good',
      message: `Saved ${quote(file.name)}, with its results and the whole of its source file.`,
    });
    return true;
  }
}

export const project = new Project();
