import { sort } from 'd3-array';
import { formatCount, plural, sentences } from '../core/format';
import type { Selection } from '../validation/selection';
import type { CaptionedGrid } from './grid';

/** The kept features come first, and among them those that most folds kept. */
export function selectionGrid({ features, folds }: Selection, most: number = Infinity): CaptionedGrid {
  const listed = sort(features, (a, b) => Number(b.kept) - Number(a.kept) || b.folds - a.folds).slice(
    0,
    most,
  );
  const width = folds > 0 ? 3 : 2;
  const caption = sentences(
    `The final fit kept ${formatCount(features.filter(({ kept }) => kept).length)} of ${plural(features.length, 'feature')}.`,
    folds > 0 && 'Each fold chose anew, so a feature that only some kept is a doubtful choice.',
    'Of features that say the same, one may be kept in place of the others.',
    listed.length < features.length && `The first ${formatCount(listed.length)} are listed.`,
  );
  return {
    title: 'Features kept',
    caption,
    grid: {
      head: ['Feature', 'Final fit', 'Folds that kept it'].slice(0, width),
      rows: listed.map((one) =>
        [one.feature, one.kept ? 'kept' : 'dropped', `${one.folds} of ${folds}`].slice(0, width),
      ),
      nameColumns: 2,
    },
  };
}
