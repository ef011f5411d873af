import type { Series } from './figure';

export interface PlacedEstimate {
  place: number;
  value: number;
  interval?: [number, number] | null;
}

/** Points with their intervals, times `scale`. Their places run along x, or else down the y axis. */
export function estimateSeries(
  look: Pick<Series, 'name' | 'ink'>,
  estimates: PlacedEstimate[],
  along: 'x' | 'y',
  scale: number = 100,
): Series[] {
  function laid(points: PlacedEstimate[]): Pick<Series, 'x' | 'y'> {
    const [places, values] = [points.map(({ place }) => place), points.map(({ value }) => scale * value)];
    return along === 'x' ? { x: places, y: values } : { x: values, y: places };
  }
  const ends = estimates.flatMap(({ place, interval }) =>
    (interval ?? []).map((value) => ({ place, value })),
  );
  const series: Series[] = [
    { ...look, kind: 'points', ...laid(estimates) },
    { ...look, name: '95% interval', kind: 'ranges', faint: true, unlisted: true, ...laid(ends) },
  ];
  return series.filter(({ x }) => x.length > 0);
}
