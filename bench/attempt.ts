/** What stands in for a result when an engine cannot do what was asked. */
export interface Failure {
  reason: string;
}

export function failed(result: object): result is Failure {
  return 'reason' in result;
}

export function failure(error: unknown): Failure {
  return {
    reason: String(error instanceof Error ? error.message : error)
      .split('\n')[0]
      .slice(0, 200),
  };
}
