// The gallery's scenes are plain data in the form of a scene file, like the catalogue's, but use all of the engine.
import type * as Planar from '../../src/2d.ts';
import type * as Spatial from '../../src/3d.ts';
import type { Settings, Values } from './settings.ts';

/** How the playground draws a body: its `userData`. */
export interface Look {
  /** A CSS colour. */
  readonly color?: string;
  /** In 3D: see-through. */
  readonly glass?: boolean;
  /** In 3D: the width and height of the part of a plane that is drawn. */
  readonly size?: readonly [number, number];
  /** In the sandbox: it is one of the starting bodies. */
  readonly starting?: boolean;
}

/** `a` and `b` are names of bodies, or indices. */
type Joined<Data> =
  | (Data & { readonly a?: string | number; readonly b: string | number })
  | { readonly type: 'gear'; readonly joints: readonly string[]; readonly ratio: number };

export type Body2 = Planar.BodyDefinition & { readonly userData?: Look };
export type Body3 = Spatial.BodyDefinition & { readonly userData?: Look };
export type Joint2 = Joined<Planar.JointData>;
export type Joint3 = Joined<Spatial.JointData>;

export interface Scene2 {
  readonly dimensions: 2;
  readonly world?: Planar.WorldOptions;
  readonly bodies: readonly Body2[];
  readonly joints?: readonly Joint2[];
}

export interface Scene3 {
  readonly dimensions: 3;
  readonly world?: Spatial.WorldOptions;
  readonly bodies: readonly Body3[];
  readonly joints?: readonly Joint3[];
  readonly characters?: readonly Spatial.CharacterDefinition[];
  readonly vehicles?: readonly (Spatial.VehicleData & { readonly chassis: string })[];
}

/** What to look at: a rectangle about `center`, which in 3D is seen from the direction `from`. */
export interface Framing {
  readonly center: { readonly x: number; readonly y: number; readonly z?: number };
  readonly width: number;
  readonly height: number;
  readonly from?: Spatial.Vector;
}

/** A scene with settings. The same values give the same scene. */
export interface Exhibit<S extends Settings = Settings> {
  readonly title: string;
  readonly description: string;
  readonly settings: S;
  build(values: Values<S>): Scene2 | Scene3;
  framing(values: Values<S>): Framing;
}

/** Gives `build` and `framing` the types of the settings. */
export const exhibit = <S extends Settings>(definition: Exhibit<S>): Exhibit<S> => definition;

export const framed = (x: number, y: number, width: number, height: number): Framing => ({
  center: { x, y },
  width,
  height,
});
