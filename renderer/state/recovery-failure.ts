import type { RecoveryFailure } from '@shared/queries/schemas/main';
import { notices } from './notices.svelte';
import { project } from './project.svelte';

const RISKS: Record<RecoveryFailure['risk'], string> = {
  work: 'A crash would lose the changes that you have not saved.',
  results: 'After a crash the models would have to be fitted again.',
  file: 'Do not change or move the files that you opened: saving and exporting need them as they are.',
};

const announced = new Set<string>();

/** Each risk is news once, however often writing fails. */
export function announceRecoveryFailure({ risk, cause }: RecoveryFailure): void {
  if (announced.has(risk)) return;
  announced.add(risk);
  const risks = Object.entries(RISKS).flatMap(([name, sentence]) => (announced.has(name) ? [sentence] : []));
  notices.standing = {
    tone: 'danger',
    message: [`Sepal cannot write to its recovery folder: ${cause}.`, ...risks].join(' '),
    actions: [{ label: 'Save', run: () => void project.save() }],
  };
}
