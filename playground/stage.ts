/** What a screen needs of whatever simulates and draws its scene. */
import type { FolderApi } from 'tweakpane';
import type { Values } from '../scenes/gallery/settings.ts';
import type { Framing, Look } from '../scenes/gallery/types.ts';
import type { Report } from './meter.ts';

/** A scene file's text or bytes. */
export type Source = string | Uint8Array;

export interface Host {
  readonly element: HTMLElement;
  /** Where the stage adds controls of its own. */
  readonly pane: FolderApi;
  /** The scene's settings. */
  readonly values: Values;
  /** Aborted when the screen is left. */
  readonly signal: AbortSignal;
  report(report: Report): void;
  fail(error: unknown): void;
}

export interface Stage {
  /** With no framing, the camera stays where the user put it. */
  load(source: Source, framing?: Framing): void;
  /** Applies a changed setting to the running world, if it can, and says whether it did. */
  adjust?(setting: string): boolean;
  /** Simulates that long, and draws. */
  tick(seconds: number): void;
  step(): void;
  save(): Promise<string>;
}

/** The `userData` of a file can be anything. */
export function lookOf(userData: unknown): Look {
  const { color, glass, size } = Object(userData);
  const isSize = Array.isArray(size) && size.length === 2 && size.every((length) => length > 0);
  return {
    color: typeof color === 'string' ? color : undefined,
    glass: glass === true,
    size: isSize ? [Number(size[0]), Number(size[1])] : undefined,
  };
}
