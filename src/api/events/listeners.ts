import { callable, oneOf } from '../../checks/checks.ts';

export const BODY_EVENTS = [
  'contactBegin',
  'contactEnd',
  'impact',
  'sensorEnter',
  'sensorExit',
  'sleep',
  'wake',
  'invalid',
] as const;
export const WORLD_EVENTS = ['beforeStep', 'afterStep', ...BODY_EVENTS, 'jointBreak'] as const;

interface Subscription {
  readonly handler: (event: never) => void;
  active: boolean;
}

/** What the listeners of one world share. */
export interface Audience {
  /** Called with ±1 when an event gains or loses a listener. */
  count(name: string, change: number): void;
  /** Takes what a handler threw, so that the other handlers still run. */
  fail(error: unknown): void;
}

/** The handlers of a world or of a body. */
export class Listeners {
  private readonly byName = new Map<string, readonly Subscription[]>();
  private readonly names: readonly string[];
  private readonly audience: Audience;
  private attending = true;

  constructor(names: readonly string[], audience: Audience) {
    this.names = names;
    this.audience = audience;
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  /** Returns the function that removes the handler. */
  add(name: string, handler: (event: never) => void): () => void {
    oneOf(this.names)(name, 'name');
    const subscription = { handler: callable(handler, 'handler'), active: true };
    this.byName.set(name, [...(this.byName.get(name) ?? []), subscription]);
    this.count(name, 1);
    return () => {
      if (!subscription.active) return;
      subscription.active = false;
      const rest = (this.byName.get(name) ?? []).filter((other) => other.active);
      if (rest.length > 0) this.byName.set(name, rest);
      else this.byName.delete(name);
      this.count(name, -1);
    };
  }

  /** Counts these handlers out of the audience (−1), as when their body is removed, or back into it (1). */
  attend(change: 1 | -1): void {
    if (this.attending === change > 0) return;
    this.attending = true;
    for (const [name, subscriptions] of this.byName) this.count(name, change * subscriptions.length);
    this.attending = change > 0;
  }

  emit(name: string, event: object): void {
    Object.freeze(event);
    for (const { handler, active } of this.byName.get(name) ?? []) {
      try {
        if (active) handler(event as never);
      } catch (error) {
        this.audience.fail(error);
      }
    }
  }

  private count(name: string, change: number): void {
    if (this.attending) this.audience.count(name, change);
  }
}
