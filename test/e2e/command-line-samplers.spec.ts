import { cliJson, example, expect, test } from './support';

for (const model of ['mixture', 'hierarchical', 'bayes-logistic']) {
  test(`${model} gives the promised fields, the same on one thread as on three`, () => {
    const [one, three] = ['1', '3'].map((threads) => ({
      ...cliJson(
        'fit',
        example('iris'),
        '--target',
        'species',
        '--model',
        model,
        '--set',
        'draws=300',
        '--threads',
        threads,
      ),
      seconds: null,
    }));
    expect(three).toEqual(one);
    const number = expect.any(Number);
    expect(one.parameters[0]).toMatchObject({
      name: expect.any(String),
      mean: number,
      sd: number,
      rhat: number,
      essBulk: number,
      essTail: number,
    });
    expect(one.criteria).toMatchObject({ dic: number, waic: number, loo: number });
  });
}
