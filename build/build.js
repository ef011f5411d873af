import { ensureBundles } from './bundle.js';

await ensureBundles(['cli', 'app', 'renderer']);
