import type { Task } from './task';
import type { Tour } from './tour';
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
    about: '150 flowers of three species',
    credit: 'Anderson 1935; Fisher 1936. CC BY 4.0',
  },
  {
    file: 'penguins.csv',
    title: 'Penguins',
    about: '344 birds, with categories and gaps',
    credit: 'Gorman and Palmer Station LTER. CC0',
  },
  {
    file: 'wine.csv',
    title: 'Wine',
    about: '178 wines of three cultivars',
    credit: 'Forina and others; Aeberhard. CC BY 4.0',
  },
  {
    file: 'breast_cancer.csv',
    title: 'Breast cancer',
    about: '569 tumours, benign or malignant',
    credit: 'Wolberg, Mangasarian and Street. CC BY 4.0',
  },
  {
    file: 'digits.csv',
    title: 'Digits',
    about: '1,797 handwritten digits of 8 by 8 pixels',
    credit: 'Alpaydin and Kaynak. CC BY 4.0',
  },
  {
    file: 'churn.csv',
    title: 'Churn',
    about: '7,043 customers of a phone company',
    credit: 'IBM sample data. Apache 2.0',
  },
];

export type ModelRecipe = Pick<Model, 'kind'> &
  Partial<Pick<Model, 'name' | 'settings' | 'without' | 'terms' | 'units' | 'copyOf'>>;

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
  tour: Tour;
}

const AS_PUBLISHED = { inputs: 'sum', priors: 'fixed', chains: 3, warmup: 1000, draws: 5000 };

const OVERVIEW = { screen: 'models', resultTab: 'Overview' } as const;

export const WORKED_EXAMPLES: readonly WorkedExample[] = [
  {
    title: 'Watch logistic regression learn',
    about: 'Tell two species of iris apart by gradient ascent.',
    file: 'iris.csv',
    task: { classes: ['setosa', 'versicolor'] },
    models: [{ kind: 'ascent', settings: { stepSize: 0.1, iterations: 1000, standardize: false } }],
    surfaceMode: 'average',
    tour: [
      {
        view: { screen: 'explore', exploreTab: 'Pairs' },
        text: 'Each dot is a flower, and the shading is the species that the model expects there. Press Play to watch it learn the boundary.',
      },
      {
        label: 'See the learning curve',
        view: OVERVIEW,
        model: 'ascent',
        text: 'The curve climbs as the fit improves, and every held-out flower is named correctly. A straight line parts these two species, so Sepal warns that the weights would never stop growing.',
      },
      {
        label: 'Try other step sizes',
        view: OVERVIEW,
        model: 'ascent',
        overlay: [0.01, 0.001],
        text: 'The two new curves have smaller steps, and climb more slowly. Drag the step size to the right, and see the fit overshoot.',
      },
      {
        label: 'Test on the last 25 rows',
        view: OVERVIEW,
        task: { validation: { plan: 'ordered', share: 0.25 } },
        text: 'Trained on the first 75 rows, the model scores 100% on the last 25. That proves little: the file is sorted, so all 25 are versicolor, and any score that needs a setosa has no value.',
      },
      {
        label: 'Test on every row',
        view: OVERVIEW,
        task: { validation: { plan: 'cv', folds: 5 } },
        text: 'Cross-validation tests each flower once, on a fit that has not seen it. Sepal scores your own tables this way unless you choose another.',
      },
    ],
  },
  {
    title: 'Three models of Iris',
    about: 'Repeat a Bayesian analysis by Sharma and Chopra.',
    file: 'iris.csv',
    task: { validation: { plan: 'none' } },
    models: [
      { kind: 'mixture', settings: AS_PUBLISHED },
      { kind: 'hierarchical', settings: AS_PUBLISHED },
      { kind: 'logistic', settings: { l2: 0 } },
    ],
    tour: [
      {
        view: OVERVIEW,
        model: 'mixture',
        text: 'The mixture looks for three groups in the sum of each flower’s measurements. Its confusion matrix shows that setosa stands apart, and that the other two overlap. As in the paper, all scores are on the training rows.',
      },
      {
        label: 'See the hierarchical model',
        view: { screen: 'models', resultTab: 'Sampler' },
        model: 'hierarchical',
        text: 'This model estimates each species’ mean sum. Compare mu[1], mu[2] and mu[3] with the paper’s 10.14, 14.30 and 17.14.',
      },
      {
        label: 'See logistic regression',
        view: OVERVIEW,
        model: 'logistic',
        text: 'Logistic regression sees all four measurements, and gets 148 of the 150 flowers right. The paper also scores it at a threshold of 0.7.',
      },
      {
        label: 'Set that threshold',
        view: OVERVIEW,
        model: 'logistic',
        task: { threshold: 0.7 },
        text: 'A flower now stays undecided unless one species is over 70% likely. That leaves 2 undecided in the confusion matrix, and 146 right, as in the paper’s table.',
      },
    ],
  },
  {
    title: 'Find the customers who will leave',
    about: 'See what drives churn, whom to call, and what that earns.',
    file: 'churn.csv',
    task: {},
    models: [{ kind: 'logistic' }, { kind: 'additive' }],
    tour: [
      {
        view: { screen: 'data' },
        text: 'Each row is a customer of a made-up phone company. The target, “churn”, says whether they left, as about one in four did.',
      },
      {
        label: 'See which model is best',
        view: { screen: 'compare' },
        text: 'Both models are scored on customers that they have not seen. The verdict says which to use, and the next steps use that one.',
      },
      {
        label: 'See what drives it',
        view: { screen: 'explain', explainTab: 'Drivers' },
        text: 'The strongest drivers come first: customers leave most when they are new, pay a lot or have a monthly contract. These are patterns, and need not be causes.',
      },
      {
        label: 'List the customers',
        view: { screen: 'predict', listed: 'scored' },
        text: 'The likeliest to leave are at the top, each with their reasons. Type 200 beside “Top”, and Export saves that list. For today’s customers, you would choose “A file…”.',
      },
      {
        label: 'Put a value on it',
        view: { screen: 'explain', explainTab: 'Decisions' },
        task: {
          cutoffRule: {
            by: 'values',
            truePositive: 100,
            falsePositive: -20,
            falseNegative: 0,
            trueNegative: 0,
          },
        },
        text: 'Suppose that an offer earns 100 on a leaver and wastes 20 on anyone else. Sepal says how many customers to call, and what that earns. Type your own amounts, then export the PDF.',
      },
    ],
  },
];
