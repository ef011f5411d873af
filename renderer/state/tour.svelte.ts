import type { Tour, TourStep } from '@shared/core/work/tour';
import type { Screen } from '@shared/queries/protocol';
import { editModel } from './models';
import { place, show } from './place.svelte';
import { session } from './session.svelte';

function take({ view, model: kind, overlay, task }: TourStep, showScreen: (screen: Screen) => void): void {
  const model = session.opened?.work.models.find((candidate) => candidate.kind === kind);
  if (task) session.editTask(task);
  if (model && overlay) editModel(model.id, { overlay });
  if (model) place.model = model.id;
  const { screen, ...within } = view;
  Object.assign(place, within);
  showScreen(screen);
}

/** The tour of the worked example that is open. Its changes are ordinary edits, which can be undone. */
class OpenTour {
  steps = $state.raw<Tour | null>(null);
  index = $state(0);

  begin(steps: Tour, showScreen: (screen: Screen) => void): void {
    this.steps = steps;
    this.index = 0;
    take(steps[0], showScreen);
  }

  advance(): void {
    const next = this.steps?.at(this.index + 1);
    if (!next) return this.end();
    this.index++;
    take(next, show);
  }

  end(): void {
    this.steps = null;
  }
}

export const tour = new OpenTour();
