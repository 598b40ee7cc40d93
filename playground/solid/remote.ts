import type { Methods } from './worker.ts';

/** A worker of its own, whose methods are called in turn. */
export class Remote {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly #waiting: { resolve(result: never): void; reject(error: unknown): void }[] = [];

  constructor() {
    this.#worker.onmessage = ({ data }) => {
      const caller = this.#waiting.shift();
      if ('error' in data) caller?.reject(data.error);
      else caller?.resolve(data.result as never);
    };
    this.#worker.onerror = ({ message = 'it could not be loaded' }) => {
      for (const caller of this.#waiting.splice(0)) caller.reject(new Error(`The simulation stopped: ${message}.`));
    };
  }

  get busy(): boolean {
    return this.#waiting.length > 0;
  }

  call<Name extends keyof Methods>(
    name: Name,
    ...parameters: Parameters<Methods[Name]>
  ): Promise<ReturnType<Methods[Name]>> {
    this.#worker.postMessage([name, ...parameters]);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Stops it even in the middle of a step. Calls that wait are never answered. */
  dispose(): void {
    this.#worker.terminate();
    this.#waiting.length = 0;
  }
}
