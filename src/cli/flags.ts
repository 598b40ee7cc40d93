/** The parsers of flags' values, and the flags that several commands share. */
import { InvalidArgumentError, Option } from 'commander';
import { Failure } from './failure.ts';

export const SOLVERS = ['fast', 'exact'] as const;
export const INTEGRATORS = ['euler', 'midpoint', 'rk4'] as const;

export type Solver = (typeof SOLVERS)[number];
export type Integrator = (typeof INTEGRATORS)[number];

type Parser<Value> = (text: string) => Value;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A decimal number, or a fraction such as 1/60. */
function toNumber(text: string): number {
  const parts = text.split('/').map((part) => (DECIMAL.test(part.trim()) ? Number(part) : Number.NaN));
  return parts.length > 2 ? Number.NaN : parts[0] / (parts[1] ?? 1);
}

function numberWhere(allowed: string, holds: (value: number) => boolean): Parser<number> {
  return (text) => {
    const value = toNumber(text);
    if (Number.isFinite(value) && holds(value)) return value;
    throw new InvalidArgumentError(`It must be ${allowed}.`);
  };
}

export const positive = numberWhere('a number above 0, such as 0.5 or 1/60', (value) => value > 0);
export const nonNegative = numberWhere('a number of at least 0, such as 0.5', (value) => value >= 0);
export const share = numberWhere('a number from 0 to 1, such as 0.5', (value) => value >= 0 && value <= 1);

export function whole(least: number, most: number): Parser<number> {
  const holds = (value: number): boolean => Number.isInteger(value) && value >= least && value <= most;
  return numberWhere(`a whole number from ${least} to ${most}`, holds);
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): Parser<Choice> {
  return (text) => {
    const choice = choices.find((each) => each === text.trim().toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
  };
}

export function listOf<Value>(parse: Parser<Value>): Parser<Value[]> {
  return (text) => [...new Set(text.split(',').map(parse))];
}

export function fileName(text: string): string {
  // The parser of flags takes whatever follows one for its value, even the next flag.
  if (/^-./.test(text)) throw new InvalidArgumentError(`It must name a file. For a file of that name, write ./${text}`);
  if (text !== '' && !text.endsWith('/')) return text;
  throw new InvalidArgumentError('It must name a file.');
}

export const solverFlag = (): Option => new Option('--solver <name>', 'fast or exact').argParser(oneOf(SOLVERS));

export const integratorFlag = (): Option =>
  new Option('--integrator <name>', 'of the exact solver: euler, midpoint or rk4').argParser(oneOf(INTEGRATORS));

export const stepFlag = (): Option =>
  new Option('--dt <seconds>', 'the time step, such as 0.01 or 1/240').argParser(positive);

/** A flag that would change nothing is refused, lest its user compare runs that are the same. */
export function refuseIdleIntegrator(flag: string, solver: Solver): void {
  if (solver !== 'exact') throw new Failure(`${flag} is for the exact solver. Add --solver exact.`);
}
