import { COMPARING_JOBS } from './comparing';
import { EXPLORING_JOBS } from './exploring';
import { FILE_JOBS } from './files';
import { FITTING_JOBS } from './fitting';

export type { FitOrder } from './fitting';

/** All that a worker thread can be asked to do. A model crosses to a thread as its id. */
export const JOBS = { ...FILE_JOBS, ...EXPLORING_JOBS, ...FITTING_JOBS, ...COMPARING_JOBS };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
