import { z } from 'zod';
import * as comparing from './entries/comparing';
import * as deciding from './entries/deciding';
import * as explaining from './entries/explaining';
import * as exploring from './entries/exploring';
import * as former from './entries/former';
import * as exporting from './entries/exporting';
import * as listing from './entries/listing';
import * as monitoring from './entries/monitoring';
import * as odds from './entries/odds';
import * as ownRows from './entries/own-rows';
import * as predicting from './entries/predicting';
import * as preparing from './entries/preparing';
import * as report from './entries/report';
import * as results from './entries/results';
import * as table from './entries/table';
import type { Query } from './query';

/** All that can be asked of the engine: whatever these files export, under that name. */
export const QUERIES = {
  ...table,
  ...preparing,
  ...exploring,
  ...results,
  ...odds,
  ...comparing,
  ...former,
  ...explaining,
  ...deciding,
  ...predicting,
  ...ownRows,
  ...listing,
  ...monitoring,
  ...exporting,
  ...report,
};

export type QueryName = keyof typeof QUERIES;
export type ArgsOf<Name extends QueryName> = z.infer<(typeof QUERIES)[Name]['args']>;
export type ValueOf<Name extends QueryName> =
  (typeof QUERIES)[Name] extends Query<unknown, infer Value> ? Value : never;

export const QUERY_NAMES = Object.keys(QUERIES) as QueryName[];
