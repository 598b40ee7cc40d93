/**
 * Each event gathers its contacts afresh. Those of an island that creeps are dear to solve for, so they start from the
 * forces that were last found near them.
 */
import { add, addScaled, dot, length, scale, subtract, Vec } from '../../math/vec.ts';
import type { Contact } from './constraints/contact.ts';
import type { Island } from './island.ts';

interface Guess {
  readonly point: Vec;
  readonly push: number;
  /** On the pair's second body. */
  readonly friction: Vec;
}

const [point, term] = [new Vec(), new Vec()];

const senseOf = ({ feature }: Contact): number => (feature.flipped ? -1 : 1);

export class Guesses {
  private readonly byPair = new Map<number, Guess[]>();

  clear(): void {
    if (this.byPair.size > 0) this.byPair.clear();
  }

  keep({ contacts }: Island): void {
    for (const { pair } of contacts) this.byPair.set(pair, []);
    for (const contact of contacts) {
      const { b, armB, rows, friction: grip } = contact;
      const friction = new Vec();
      if (grip) scale(friction, grip.linear, senseOf(contact) * grip.load);
      if (grip?.partner) addScaled(friction, friction, grip.partner.linear, senseOf(contact) * grip.partner.load);
      this.byPair.get(contact.pair)?.push({ point: add(new Vec(), b.center, armB), push: rows[0].load, friction });
    }
  }

  /** Sets the forces of an island's rows. Returns whether there was a guess for any. */
  give({ contacts, rows }: Island): boolean {
    if (this.byPair.size === 0) return false;
    for (const row of rows) row.force = 0;
    return contacts.filter((contact) => this.giveNearest(contact)).length > 0;
  }

  private giveNearest(contact: Contact): boolean {
    const guesses = this.byPair.get(contact.pair);
    if (!guesses?.length) return false;
    add(point, contact.b.center, contact.armB);
    const distances = guesses.map((guess) => length(subtract(term, guess.point, point)));
    const [{ push, friction }] = guesses.splice(distances.indexOf(Math.min(...distances)), 1);
    contact.rows[0].force = push;
    for (let row = contact.friction; row; row = row.partner) row.force = senseOf(contact) * dot(friction, row.linear);
    return true;
  }
}
