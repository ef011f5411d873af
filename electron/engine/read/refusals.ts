import { formatCount } from '@shared/core/format';
import { Problem } from '@shared/core/problem';

export function damagedFile(file: string): Problem {
  return new Problem(
    'damaged-file',
    `${file} is damaged or cut short, as by an unfinished download. Save or fetch it again.`,
  );
}

/** `what` says what is too large, such as "an .xls workbook". */
export function tooLargeForFormat(file: string, what: string, most: string): Problem {
  return new Problem(
    'too-large-for-format',
    `${file} is too large: Sepal reads ${what} of up to ${most}. Save the table as CSV, which may be far larger.`,
  );
}

export function megabytes(bytes: number): string {
  return `${formatCount(bytes / 1e6)} MB`;
}

export function unreadFormat(file: string, what: string, advice: string): Problem {
  return new Problem('unread-format', `${file} is ${what}, which Sepal does not read. ${advice}`);
}

export function passwordProtected(file: string): Problem {
  return new Problem(
    'password-protected',
    `${file} is protected by a password. Save a copy without one, and open that.`,
  );
}
