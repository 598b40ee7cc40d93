// One player's copy of the game. It never waits for the other's input: it guesses, and when the real input turns out
// to differ, goes back to the snapshot of that frame and plays the frames since then again.
import { createWorld, IDLE, playFrame } from './game.mjs';

export class Peer {
  world = createWorld();
  frame = 0;
  rollbacks = 0;
  replayed = 0;
  /** For each player, the inputs that are known, by frame. The other player's arrive late but in order. */
  #inputs = [[], []];
  /** For each frame that was played on a guess: the world before it, and the guess. */
  #guessed = new Map();
  #player;

  constructor(player) {
    this.#player = player;
  }

  /** Plays the next frame with this player's input. */
  tick(input) {
    this.#inputs[this.#player].push(input);
    this.#play(this.frame++);
  }

  /** Takes the other player's next input. */
  receive(input) {
    const frame = this.#inputs[1 - this.#player].push(input) - 1;
    const guess = this.#guessed.get(frame);
    this.#guessed.delete(frame);
    if (!guess || guess.input === input) return;
    this.world.restore(guess.snapshot);
    for (let again = frame; again < this.frame; again++) this.#play(again);
    this.rollbacks++;
    this.replayed += this.frame - frame;
  }

  #play(frame) {
    // The guess is that the other player still holds the same button.
    const inputs = this.#inputs.map((known) => known[frame] ?? known.at(-1) ?? IDLE);
    const other = 1 - this.#player;
    if (frame >= this.#inputs[other].length) {
      this.#guessed.set(frame, { snapshot: this.world.snapshot(), input: inputs[other] });
    }
    playFrame(this.world, inputs);
  }
}
