import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { parseSetting, settingFault } from '@shared/core/work/settings';
import { UNIT_SETTING, withUnit, type Unit } from '@shared/core/work/units';
import type { Effect, OddsRatios } from '@shared/explain/odds/odds-ratios';
import type { TestKind } from '@shared/explain/odds/tests';
import type { TestResult } from '@shared/explain/odds/wald';
import type { Coefficient } from '@shared/models/parts';
import { inUnits, isCurved, unitOf } from '@shared/present/odds/ratios';
import { oddsTable } from '@shared/present/odds/table';
import { testsTable } from '@shared/present/odds/tests';
import { isNumeric, type Table } from '@shared/table/table';
import { findColumn } from '@shared/task/dataset';
import { matchName } from './names';
import { paragraphs, printable, printGrid } from './text';

type Ratio = { ratio: number; interval: number[] | null; p: number | null } | null;

/** What `fit --json` prints of a model with odds ratios. */
export interface OddsOutput {
  oddsRatios: (Pick<Effect, 'class' | 'term' | 'where'> & {
    feature: string;
    per: number;
    crude: Ratio;
    adjusted: Ratio;
  })[];
  featureTests: {
    method: TestKind;
    features: ({ feature: string; terms: number; vif: number | null } & Partial<TestResult>)[];
  };
  eventsPerParameter: number;
}

/** Reads each `--unit NAME=STEP`. */
export function unitsFromFlags(flags: string[], table: Table, features: string[]): Unit[] {
  return flags.reduce<Unit[]>((units, flag) => {
    const at = flag.lastIndexOf('=');
    if (at < 0) throw new Problem('bad-unit', `--unit takes FEATURE=STEP, not ${quote(flag)}.`);
    const feature = matchName(flag.slice(0, at), features);
    if (!isNumeric(findColumn(table, feature)))
      throw new Problem('bad-unit', `${quote(feature)} holds labels, and only a number has a unit.`);
    const per = parseSetting(UNIT_SETTING, flag.slice(at + 1));
    const fault = settingFault(UNIT_SETTING, per);
    if (fault) throw new Problem('bad-unit', fault);
    return withUnit(units, feature, typeof per === 'number' ? per : null);
  }, []);
}

export function oddsOutput(
  { effects, testKind, tests, events, slopes }: OddsRatios,
  units: Unit[],
): OddsOutput {
  const ratioOf = (row: Coefficient | null, effect: Effect): Ratio => {
    if (!row || row.unbounded) return null;
    const { estimate, interval, p } = inUnits(row, effect, units);
    return { ratio: Math.exp(estimate), interval: interval?.map(Math.exp) ?? null, p };
  };
  return {
    oddsRatios: effects
      .filter((effect) => !isCurved(effect))
      .map((effect) => ({
        class: effect.class,
        feature: effect.block,
        term: effect.term,
        per: effect.sides.reduce((product, side) => product * unitOf(side, units), 1),
        where: effect.where,
        crude: ratioOf(effect.crude, effect),
        adjusted: ratioOf(effect.adjusted, effect),
      })),
    featureTests: {
      method: testKind,
      features: tests.map(({ block, terms, test, inflation }) => ({
        feature: block,
        terms,
        ...test,
        vif: inflation,
      })),
    },
    eventsPerParameter: events / slopes,
  };
}

export function printOdds(odds: OddsRatios, units: Unit[]): string {
  return paragraphs(
    ...[oddsTable(odds, units), testsTable(odds)].map(({ title, grid, caption }) =>
      grid.rows.length > 0 ? `${title}\n${printGrid(grid, caption)}` : printable(caption),
    ),
  );
}
