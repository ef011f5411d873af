import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ensureBundles } from './bundle.js';
import { ensureDependencies } from './dependencies.js';
import { writeLicences } from './package/licences.js';
import { root } from './paths.js';

/**
 * In a global install from a git URL, npm links the package's place to its temporary clone, and then unpacks
 * through that link into its own cache (npm/cli#8440). A real folder there makes the install last.
 */
function unlinkTemporaryClone() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(root).startsWith('git-clone')) return;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'sepal');
  if (!existsSync(place) || realpathSync(place) !== realpathSync(root)) return;
  unlinkSync(place);
  mkdirSync(place);
}

// npm runs this before it packs the command line, and so for an install from a git URL too.
ensureDependencies();
await ensureBundles(['cli']);
writeLicences(['cli'], join(root, 'out', 'cli'));
unlinkTemporaryClone();
