import { ensureBundles } from '../../build/bundle.js';

/** The tests of threads start them from the command line's bundle. Two that built it at once would wipe each other's. */
export default () => ensureBundles(['cli']);
