/**
 * An object in which a phase keeps lists that grow. JavaScript keeps one for good. Compiled code makes it anew at each call, in
 * the free end of the working memory. If that fills, the phase is run again in JavaScript, so it must fill its lists before it
 * changes anything.
 */
export class Scratch<Contents> {
  private readonly contents: Contents;

  constructor(Type: new () => Contents) {
    this.contents = new Type();
  }

  /** It holds whatever the last call left there. */
  take(): Contents {
    return this.contents;
  }
}
