/** A file that appears whole or not at all: its text goes to a hidden draft beside it, which then takes its place. */
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf, Failure } from './failure.ts';

const PERMISSION_BITS = 0o777;
const COPY_SIZE = 1 << 20;

function copyRange(from: number, to: number, start: number, end: number): void {
  const buffer = Buffer.allocUnsafe(COPY_SIZE);
  for (let at = start; at < end; ) {
    const count = fs.readSync(from, buffer, 0, Math.min(COPY_SIZE, end - at), at);
    at += fs.writeSync(to, buffer, 0, count, at);
  }
}

export class Draft {
  readonly #target: string;
  readonly #path: string;
  readonly #descriptor: number;
  /** Set while the draft is the only whole copy. */
  #precious = false;

  /** `target` is no symbolic link. */
  constructor(target: string) {
    const existing = fs.statSync(target, { throwIfNoEntry: false });
    if (existing) fs.accessSync(target, fs.constants.W_OK);
    this.#target = target;
    this.#path = join(dirname(target), `.kuula-${randomBytes(6).toString('hex')}.part`);
    this.#descriptor = fs.openSync(this.#path, 'wx+', existing && 0o600);
  }

  append(text: string): void {
    fs.writeFileSync(this.#descriptor, text);
  }

  /** Renaming is atomic, but makes a new file. Where that would lose an owner or a hard link, the text is copied. */
  publish(): void {
    fs.fsyncSync(this.#descriptor);
    const existing = fs.statSync(this.#target, { throwIfNoEntry: false });
    if (!existing) fs.renameSync(this.#path, this.#target);
    else if (existing.nlink > 1 || !this.#replace(existing)) this.#copyOver(existing.size);
  }

  discard(): void {
    fs.closeSync(this.#descriptor);
    if (!this.#precious) fs.rmSync(this.#path, { force: true });
  }

  /** False where the system refuses, as it does for another user's file or for one that is mounted by itself. */
  #replace({ uid, gid, mode }: fs.Stats): boolean {
    try {
      fs.fchownSync(this.#descriptor, uid, gid);
      fs.fchmodSync(this.#descriptor, mode & PERMISSION_BITS);
      fs.renameSync(this.#path, this.#target);
      return true;
    } catch {
      return false;
    }
  }

  /** The file grows first, so that a full disk shows while its old text is still whole. */
  #copyOver(oldSize: number): void {
    const { size } = fs.fstatSync(this.#descriptor);
    const file = fs.openSync(this.#target, fs.constants.O_WRONLY);
    try {
      copyRange(this.#descriptor, file, oldSize, size);
      this.#precious = true;
      copyRange(this.#descriptor, file, 0, Math.min(oldSize, size));
      fs.ftruncateSync(file, size);
      fs.fsyncSync(file);
      this.#precious = false;
    } catch (error) {
      if (this.#precious) {
        throw new Failure(`Cannot write ${this.#target}: ${causeOf(error)} The whole output is in ${this.#path}.`);
      }
      fs.ftruncateSync(file, oldSize);
      throw error;
    } finally {
      fs.closeSync(file);
    }
  }
}
