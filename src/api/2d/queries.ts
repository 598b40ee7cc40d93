/** The public types of queries and characters, in 2D. */
import type { Character as CharacterOf } from '../character.ts';
import type * as Shared from '../query-types.ts';
import type { Planar } from './types.ts';

export type { DebugLines } from '../query-types.ts';
export type Character = CharacterOf<Planar>;
export type CharacterDefinition = Shared.CharacterDefinition<Planar>;
export type CharacterMove = Shared.CharacterMove<Planar>;
export type Hit = Shared.Hit<Planar>;
export type OverlapQuery = Shared.OverlapQuery<Planar>;
export type QueryFilter = Shared.QueryFilter<Planar>;
export type RayQuery = Shared.RayQuery<Planar>;
export type ShapeQuery = Shared.ShapeQuery<Planar>;
