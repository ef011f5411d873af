import { InvalidArgumentError } from 'commander';
import { parseAmount } from '@shared/core/amount';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

export function parseAmountFlag(text: string): number {
  return parseAmount(text) ?? parseNumber(text);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}
