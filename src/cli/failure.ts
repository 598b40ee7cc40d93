/** How the command ends when it cannot go on: one line on standard error, and a status that is not zero. */
import { constants } from 'node:os';
import { getSystemErrorMap } from 'node:util';

export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status = 1) {
    super(message);
    this.status = status;
  }
}

/** The status that shells give a command that a signal ended. */
export const statusOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

/** An error's message; for the system's, only the cause, such as "no space left on device". */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno = 0 } = error as NodeJS.ErrnoException;
  const cause = getSystemErrorMap().get(errno)?.[1];
  return cause ? `${cause.replace('illegal operation on a directory', 'it is a directory')}.` : error.message;
}

/** Control characters, as from a file or its name, must not reach the terminal. */
export function warn(message: string): void {
  process.stderr.write(`kuula: ${message.replace(/\p{Cc}+/gu, ' ')}\n`);
}
