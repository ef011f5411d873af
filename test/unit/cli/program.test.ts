import { expect, test, vi } from 'vitest';
import { createProgram } from '../../../electron/cli/program';

test.each(['explain', 'test', 'predict', 'export'])(
  'the help of %s says which model is the default',
  (name) => {
    const command = createProgram(vi.fn()).commands.find((own) => own.name() === name);
    const option = command?.options.find(({ long }) => long === '--model');
    expect(option?.description).toContain("the project's chosen one");
  },
);
