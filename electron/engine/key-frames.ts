import { bisectLeft } from 'd3-array';
import { thinnedIterations } from '@shared/models/ascent/thinning';
import type { KeyFrames } from '@shared/present/report';
import type { Result } from '@shared/validation/result';
import { animationRequest } from './animation-order';
import { overviewOf } from './overview';
import { Remembered } from './remembered';
import type { SideJobs } from './side-jobs';
import type { Fitted } from './workspace';

/** The printed frames, of an animation of `FRAMES`. Step 0 is blank, and so is passed over. */
const PRINTED_AT = [0.02, 0.3, 0.6, 1];
const FRAMES = 90;

/** The rule that the drawn boundary stands for. */
const LIKELIEST = { cutoff: 0.5, threshold: null };

const remembered = new Remembered<Result, KeyFrames | null>();

function printedIterations(kept: Int32Array): Int32Array {
  const steps = thinnedIterations(kept[kept.length - 1], FRAMES);
  const wanted = PRINTED_AT.map((share) => steps[Math.ceil(share * (steps.length - 1))]);
  return Int32Array.from(new Set(wanted.map((step) => kept[bisectLeft(kept, step)])));
}

/** A few frames of a model learning, on the two features that separate the classes best. */
export async function keyFramesOf(fitted: Fitted, side: SideJobs): Promise<KeyFrames | null> {
  const { planned, result, dataset, taskKey } = fitted;
  const { history } = result.parts;
  if (!history) return null;
  return remembered.get(result, planned.key, async () => {
    const features = (await overviewOf(dataset, taskKey, side)).ranked.slice(0, 2);
    if (features.length < 2) return null;
    const order = animationRequest(fitted, features, 'follow');
    // An animation has a frame for each step of a short history.
    const abridged = {
      ...order.result,
      history: { ...history, iterations: printedIterations(history.iterations) },
    };
    const [plot, animation] = await Promise.all([
      side.run('pairPlot', { dataset, features }, [planned.key]),
      side.run('animation', { ...order, result: abridged, rule: LIKELIEST }, [planned.key]),
    ]);
    return { plot, animation };
  });
}
