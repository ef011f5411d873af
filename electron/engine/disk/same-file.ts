import { statSync } from 'node:fs';

export function isSameFile(...paths: [string, string]): boolean {
  try {
    const [one, other] = paths.map((path) => statSync(path, { bigint: true }));
    return one.ino !== 0n && one.ino === other.ino && one.dev === other.dev;
  } catch {
    return false;
  }
}
