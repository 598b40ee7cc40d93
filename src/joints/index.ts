/** Every type of joint. */
import type { Dimension } from '../checks/dimension.ts';
import { type BallDefinition, ball } from './ball.ts';
import { type DistanceDefinition, distance } from './distance.ts';
import { type DragDefinition, drag } from './drag.ts';
import { type GearDefinition, gear } from './gear.ts';
import { type GenericDefinition, planarGeneric, spatialGeneric } from './generic.ts';
import { type HingeDefinition, hinge } from './hinge.ts';
import { type PulleyDefinition, pulley } from './pulley.ts';
import { type SliderDefinition, slider } from './slider.ts';
import { type WeldDefinition, weld } from './weld.ts';
import { type WheelDefinition, wheel } from './wheel.ts';

const shared = { hinge, slider, distance, weld, wheel, drag, gear, pulley };
/** @internal */
export const planarJoints = { ...shared, generic: planarGeneric };
/** @internal */
export const spatialJoints = { ...shared, generic: spatialGeneric, ball };

export type JointDefinition<D extends Dimension> =
  | HingeDefinition<D>
  | SliderDefinition<D>
  | DistanceDefinition<D>
  | WeldDefinition<D>
  | WheelDefinition<D>
  | DragDefinition<D>
  | GenericDefinition<D>
  | GearDefinition<D>
  | PulleyDefinition<D>
  | (D['spin'] extends number ? never : BallDefinition<D>);

type WithoutBodies<Definition> = Definition extends unknown ? Omit<Definition, 'a' | 'b' | 'userData'> : never;

/** A joint's definition without its bodies: plain data, but for a gear's joints. */
export type JointData<D extends Dimension> = WithoutBodies<JointDefinition<D>>;
