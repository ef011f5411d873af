import { infoOf, MODELS } from '@shared/models/registry';
import type { FittingApi } from '@shared/queries/protocol';
import type { Workspace } from '../workspace';

export function fittingApi(space: Workspace): FittingApi {
  return {
    catalogue: () => MODELS.map(infoOf),
    sync: (work, revision) => space.follow(work, revision),
    blame: (models, overlays) => space.fits.blame(models, overlays),
    fit(model) {
      const planned = space.find(model);
      if (planned) space.fits.start(planned);
      space.sendStatus();
    },
    fitAll(seconds) {
      for (const planned of space.plan.models) {
        const waits = space.fits.state(planned, space.plan.work.task);
        if (waits.is === 'waiting' && waits.seconds <= seconds) space.fits.start(planned);
      }
      space.sendStatus();
    },
    cancel(model) {
      const planned = space.find(model);
      if (planned) space.fits.cancel(planned);
    },
  };
}
