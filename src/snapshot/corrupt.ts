export function corrupt(reason: string): never {
  throw new RangeError(`The snapshot is corrupt: ${reason}.`);
}

/** Reports what a check refuses as the snapshot's fault. */
export function blamingSnapshot<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Error) || error.message.startsWith('The snapshot')) throw error;
    throw new RangeError(`The snapshot is corrupt, or is from a newer release: ${error.message}`, { cause: error });
  }
}
