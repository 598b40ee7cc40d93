import type { World as World2 } from '../2d.ts';
import type { World as World3 } from '../3d.ts';

/** A world of either dimension. Its `dimensions` says which. */
export type AnyWorld = World2 | World3;

/** A scene file's text, or its bytes in UTF-8 or UTF-16. */
export type Source = string | Uint8Array | ArrayBuffer;
