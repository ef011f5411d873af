import { Problem } from '@shared/core/problem';
import type { InputFile } from '../input-file';
import type { Meter } from '../meter';

const ZIP = /^504b(?:0304|0506)/;
/** Microsoft's older container, which holds .xls workbooks and also encrypted .xlsx ones. */
const COMPOUND_FILE = 'd0cf11e0a1b11ae1';
const ENCRYPTED_STREAM = Buffer.from('EncryptedPackage', 'utf16le');

export function passwordProtected(file: string): Problem {
  return new Problem(
    'password-protected',
    `${file} is protected by a password. Save a copy without one, and open that.`,
  );
}

/** Whether a file starts as an .xlsx workbook does. Workbooks in the older container are refused. */
export function isWorkbook(input: InputFile, meter: Meter, file: string): boolean {
  const [head = Buffer.alloc(0)] = input.chunks(meter.glance, { size: 8 });
  const signature = head.toString('hex');
  if (signature !== COMPOUND_FILE) return ZIP.test(signature);
  for (const chunk of input.chunks(meter.survey))
    if (chunk.includes(ENCRYPTED_STREAM)) throw passwordProtected(file);
  throw new Problem(
    'old-workbook',
    `${file} is in the format of Office 97 to 2003 (.xls), which Sepal does not read. Save it as .xlsx or CSV.`,
  );
}
