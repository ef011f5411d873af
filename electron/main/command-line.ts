import { app } from 'electron';

const SCRIPT = new URL('../cli/cli.js', import.meta.url);

/** The packaged app cannot run as Node, so its launcher starts it with `--command-line -- ARGUMENTS`. */
export const isCommandLine = app.commandLine.hasSwitch('command-line');

export async function runCommandLine(): Promise<void> {
  process.argv.splice(1, process.argv.indexOf('--'));
  await import(SCRIPT.href);
  for (const stream of [process.stdout, process.stderr])
    await new Promise((flushed) => stream.write('', flushed));
  app.exit(Number(process.exitCode ?? 0));
}
