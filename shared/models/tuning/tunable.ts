import type { Warning } from '../../core/problem';
import type { Settings } from '../../core/work/settings';
import type { ProblemSize } from '../../task/size';
import { inTurn } from '../cost';
import type { Cost, Description, Fit, FitContext, ModelKind, TrainingData } from '../model';
import type { Tuning } from '../parts';

export interface Tuner<S extends Settings> {
  /** The settings that it chooses. */
  keys: (keyof S & string)[];
  /** One sentence, for the toggle. */
  help: string;
  /** The settings at which the fit that follows costs most. */
  costliest: Partial<S>;
  /** Of the choosing alone. */
  estimate(size: ProblemSize): Cost;
  choose(data: TrainingData, settings: S, context: FitContext): Tuning;
  /** What a warning from `describe` should say of a run that was chosen on purpose. */
  reword?(warning: Warning, settings: S): Warning;
}

/** A model that fits on one thread, without waiting for subtasks. */
export interface QuickKind<S extends Settings, Parameters> extends ModelKind<S, Parameters> {
  fit(data: TrainingData, settings: S, context: FitContext): Fit<Parameters>;
  describe(parameters: Parameters, data: TrainingData, settings: S, context: FitContext): Description;
}

/** The share of a tuned fit's progress that the choosing takes. */
export const CHOOSING = 0.9;

/** The context for a part of a fit, whose progress runs from `from` to `to` of the whole. */
export function stage(context: FitContext, from: number, to: number): FitContext {
  return { ...context, progress: (share, live) => context.progress(from + share * (to - from), live) };
}

/** Gives a model "Tune for me". The choice is part of `fit`, which sees training rows only, so scores are nested. */
export function tunable<S extends Settings, Parameters>(
  kind: QuickKind<S, Parameters>,
  tuner: Tuner<S>,
): QuickKind<S & { tune: boolean }, Parameters> {
  const tune = { type: 'toggle', label: 'Tune for me', help: tuner.help, default: false, tunes: tuner.keys };
  // Tuning would override a remedy that sets one of the tuned settings.
  const withoutTunedRemedy = ({ remedy, ...warning }: Warning): Warning =>
    !remedy || tuner.keys.some((key) => key in (remedy.settings ?? {})) ? warning : { ...warning, remedy };
  return {
    ...kind,
    settings: { ...kind.settings, tune },

    estimate(size, settings) {
      if (!settings.tune) return kind.estimate(size, settings);
      return inTurn(tuner.estimate(size), kind.estimate(size, { ...settings, ...tuner.costliest }));
    },

    fit(data, settings, context) {
      if (!settings.tune) return kind.fit(data, settings, context);
      const tuning = tuner.choose(data, settings, stage(context, 0, CHOOSING));
      const { parameters, warnings } = kind.fit(
        data,
        { ...settings, ...tuning.chosen },
        stage(context, CHOOSING, 1),
      );
      return {
        parameters,
        tuning,
        warnings: warnings.map(withoutTunedRemedy),
      };
    },

    describe(parameters, data, settings, context) {
      const description = kind.describe(parameters, data, settings, context);
      if (!settings.tune) return description;
      const reworded = description.warnings.map((warning) => tuner.reword?.(warning, settings) ?? warning);
      return { ...description, warnings: reworded.map(withoutTunedRemedy) };
    },
  };
}
