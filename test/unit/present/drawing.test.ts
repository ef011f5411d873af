import { range } from 'd3-array';
import { contours } from 'd3-contour';
import { expect, test } from 'vitest';
import { formatTick } from '../../../renderer/charts/config';
import { legendKeys } from '../../../renderer/charts/legend-keys';
import { gridToPanel, layOutPanels } from '../../../renderer/charts/pairs/panels';

test.each([9, 17, 41])('on a grid of %d, a boundary is drawn where a row on it would be', (size) => {
  const features = [
    { min: 10, max: 20 },
    { min: -1, max: 1 },
  ];
  const [, mirrored, upright] = layOutPanels({ features }, 700, 600, null);
  const firstFeature = range(size * size).map((at) => 10 + (10 * (at % size)) / (size - 1));
  const [ring] = contours().size([size, size]).contour(firstFeature, 19.3).coordinates[0];
  const boundary = Math.min(...ring.map(([first]) => first));
  const atMaximum = (panel) => gridToPanel(panel, size)(boundary, size - 0.5);
  const near = (...place) => place.map((value) => expect.closeTo(value, 9));
  expect(atMaximum(upright)).toEqual(near(upright.toX(19.3), upright.toY(1)));
  expect(atMaximum(mirrored)).toEqual(near(mirrored.toX(1), mirrored.toY(19.3)));
});

test('a legend keys lines as lines, and counts what it has no room for', () => {
  const keys = legendKeys(
    range(23).map((series) => ({ name: '', kind: 'line', ink: { series }, dashed: series === 1 })),
  );
  expect(keys.slice(0, 2).map(({ shape }) => shape)).toEqual(['line', 'dashed']);
  expect(keys.slice(20)).toEqual([{ name: 'and 3 more' }]);
});

test('an axis of years has no separators of thousands, and one of amounts has', () => {
  const labels = (ticks) => ticks.map((tick) => formatTick(tick, ticks));
  expect(labels([1998, 2000, 2002])).toEqual(['1998', '2000', '2002']);
  expect(labels([0, 1000, 2000])).toEqual(['0', '1,000', '2,000']);
});
