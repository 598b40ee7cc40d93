/** What the user has made of a scene, with the drafts to undo and redo to. It outlives the screen and a reload. */
import * as v from 'valibot';
import { recall, store } from './page/storage.ts';

const draftForm = v.object({
  /** A scene file's text. */
  source: v.string(),
  values: v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])),
  /** The index in the scene of the body that was chosen. */
  chosen: v.optional(v.number()),
});
const historyForm = v.object({ present: v.optional(draftForm), undo: v.array(draftForm), redo: v.array(draftForm) });

export type Draft = v.InferOutput<typeof draftForm>;
export type Direction = 'undo' | 'redo';

/** Beyond either, in drafts or in characters, the oldest are forgotten. */
const [MOST_DRAFTS, MOST_TEXT] = [100, 20e6];
/** In characters: a longer history is not stored, as a browser has room for about five million. */
const MOST_STORED = 1e6;

const lengthOf = (drafts: readonly Draft[]): number => drafts.reduce((sum, { source }) => sum + source.length, 0);

export class Work {
  readonly #key: string;
  readonly #lasting: boolean;
  readonly #history: v.InferOutput<typeof historyForm>;

  /** Each tab has its own work. Where it is `lasting`, a new tab starts from the last edit in any. */
  constructor(key: string, lasting = false) {
    this.#key = key;
    this.#lasting = lasting;
    this.#history = recall('sessionStorage', key, historyForm) ?? {
      present: recall('localStorage', key, draftForm),
      undo: [],
      redo: [],
    };
  }

  /** Nothing, while the scene is as it came. */
  get present(): Draft | undefined {
    return this.#history.present;
  }

  can(direction: Direction): boolean {
    return this.#history[direction].length > 0;
  }

  /** Makes a draft the one that undo goes back to. */
  remember(before: Draft): void {
    const { undo, redo } = this.#history;
    undo.push(before);
    redo.length = 0;
    while (undo.length > MOST_DRAFTS || (undo.length > 1 && lengthOf(undo) > MOST_TEXT)) undo.shift();
  }

  /** Leaves `now` for the way back, and gives the draft to show. */
  travel(direction: Direction, now: Draft): Draft | undefined {
    const draft = this.#history[direction].pop();
    if (draft) this.#history[direction === 'undo' ? 'redo' : 'undo'].push(now);
    return draft;
  }

  /** Goes back to the scene as it came, in a way that can be undone. */
  setAside(now = this.present): void {
    if (!this.present || !now) return;
    this.remember(now);
    this.keep(undefined, true);
  }

  /** Says whether the browser had room for it. */
  keep(present: Draft | undefined, isEdit: boolean): boolean {
    const history = Object.assign(this.#history, { present });
    if (isEdit && this.#lasting) store('localStorage', this.#key, present);
    const isShort = lengthOf([...history.undo, ...history.redo]) < MOST_STORED;
    return (
      (isShort && store('sessionStorage', this.#key, history)) ||
      store('sessionStorage', this.#key, { present, undo: [], redo: [] })
    );
  }
}
