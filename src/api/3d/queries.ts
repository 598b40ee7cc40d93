/** The public types of queries and characters, in 3D. */
import type { Character as CharacterOf } from '../character.ts';
import type * as Shared from '../query-types.ts';
import type { Spatial } from './types.ts';

export type { DebugLines } from '../query-types.ts';
export type Character = CharacterOf<Spatial>;
export type CharacterDefinition = Shared.CharacterDefinition<Spatial>;
export type CharacterMove = Shared.CharacterMove<Spatial>;
export type Hit = Shared.Hit<Spatial>;
export type OverlapQuery = Shared.OverlapQuery<Spatial>;
export type QueryFilter = Shared.QueryFilter<Spatial>;
export type RayQuery = Shared.RayQuery<Spatial>;
export type ShapeQuery = Shared.ShapeQuery<Spatial>;
