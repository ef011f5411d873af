import type { Strip } from '@shared/views/report';
import { createCancelFlag } from './cancellation';
import { filmOrder } from './film-order';
import type { Pool } from './pool';
import type { Fitted } from './workspace';

/** How far through the film each printed frame is. Step 0 is blank, and so is passed over. */
const PRINTED_AT = [0.02, 0.3, 0.6, 1];

/** The rule that the drawn boundary stands for. */
const LIKELIEST = { cutoff: 0.5, threshold: null };

/** A few frames of a model learning, on the two features that separate the classes best. */
export async function stripOf(fitted: Fitted, pool: Pool): Promise<Strip | null> {
  if (!fitted.result.parts.history) return null;
  const { dataset } = fitted;
  const options = { flag: createCancelFlag() };
  const features = (await pool.run('overview', { dataset }, options)).ranked.slice(0, 2);
  if (features.length < 2) return null;
  const [plot, film] = await Promise.all([
    pool.run('pairPlot', { dataset, features }, options),
    pool.run('film', { ...filmOrder(fitted, features, 'follow'), rule: LIKELIEST }, options),
  ]);
  const frames = new Set(PRINTED_AT.map((share) => film.frames[Math.ceil(share * (film.frames.length - 1))]));
  return { plot, film: { ...film, frames: [...frames] } };
}
