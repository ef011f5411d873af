import type { Remedy } from '../problem';
import type { Task } from './task';
import type { Model } from './work';

export interface ExampleTable {
  file: string;
  title: string;
  about: string;
  credit: string;
}

export const EXAMPLE_TABLES: readonly ExampleTable[] = [
  {
    file: 'iris.csv',
    title: 'Iris',
    about: '150 flowers of three species, measured four ways',
    credit: 'Anderson 1935; Fisher 1936. CC BY 4.0',
  },
  {
    file: 'penguins.csv',
    title: 'Penguins',
    about: '344 birds, with categories and missing values',
    credit: 'Gorman and Palmer Station LTER. CC0',
  },
  {
    file: 'wine.csv',
    title: 'Wine',
    about: '178 wines of three cultivars, by their chemistry',
    credit: 'Forina and others; Aeberhard. CC BY 4.0',
  },
  {
    file: 'breast_cancer.csv',
    title: 'Breast cancer',
    about: '569 tumours, benign or malignant, with 30 features',
    credit: 'Wolberg, Mangasarian and Street. CC BY 4.0',
  },
  {
    file: 'digits.csv',
    title: 'Digits',
    about: '1,797 handwritten digits of 8 by 8 pixels',
    credit: 'Alpaydin and Kaynak. CC BY 4.0',
  },
];

export type ModelRecipe = Pick<Model, 'kind'> &
  Partial<Pick<Model, 'name' | 'settings' | 'without' | 'terms' | 'units'>>;

/** What happens to the features that are not on a panel of a pair plot. */
export type SurfaceMode = 'follow' | 'average';

export interface WorkedExample {
  title: string;
  about: string;
  file: string;
  task: Partial<Task>;
  models: ModelRecipe[];
  /** Explore starts with the first model's surface, drawn this way. */
  surfaceMode?: SurfaceMode;
  /** Something to try next. */
  tip?: { message: string; remedy: Remedy };
}

const AS_PUBLISHED = { inputs: 'sum', priors: 'fixed', chains: 3, warmup: 1000, draws: 5000 };

export const WORKED_EXAMPLES: readonly WorkedExample[] = [
  {
    title: 'Watch logistic regression learn',
    about: 'Tell setosa from versicolor by gradient ascent, then drag the step size and see what changes.',
    file: 'iris.csv',
    task: { classes: ['setosa', 'versicolor'], validation: { plan: 'ordered', share: 0.25 } },
    models: [{ kind: 'ascent', settings: { stepSize: 0.1, iterations: 1000, standardize: false } }],
    surfaceMode: 'average',
  },
  {
    title: 'Three models of Iris',
    about:
      'Repeat a paper by Sharma and Chopra: a Bayesian mixture, a hierarchical model and logistic regression.',
    file: 'iris.csv',
    task: { validation: { plan: 'none' } },
    models: [
      { kind: 'mixture', settings: AS_PUBLISHED },
      { kind: 'hierarchical', settings: AS_PUBLISHED },
      { kind: 'logistic', settings: { l2: 0 } },
    ],
    tip: {
      message: 'The paper also scores logistic regression at a threshold of 0.7.',
      remedy: { label: 'Set that threshold', task: { threshold: 0.7 } },
    },
  },
];
