import type { Character } from './character.ts';
import { Crowd } from './crowd.ts';
import { debugLines } from './debug-lines.ts';
import { queryOverlap, queryPoint, queryRay, queryShapeCast } from './queries.ts';
import type {
  CharacterDefinition,
  DebugLines,
  Hit,
  OverlapQuery,
  QueryFilter,
  RayQuery,
  ShapeQuery,
} from './query-types.ts';
import type { Dimension } from './types.ts';
import { coreOf, WorldBase } from './world.ts';

/** A world with its queries and characters. Queries are right at once after any change, and change nothing. */
export class QueryWorld<D extends Dimension> extends WorldBase<D> {
  readonly #crowd: Crowd<D> = new Crowd(coreOf<D>(this));

  /** The nearest shape that a ray enters, or null. Shapes that hold the origin are skipped. */
  castRay(ray: RayQuery<D>): Hit<D> | null {
    return queryRay(coreOf<D>(this), ray);
  }

  /** The first shape that a moving one meets, or null. The distance is 0 if it starts in overlap. */
  castShape(query: ShapeQuery<D>): Hit<D> | null {
    return queryShapeCast(coreOf<D>(this), query);
  }

  /** The bodies that a shape overlaps, in creation order. */
  overlap(query: OverlapQuery<D>): D['body'][] {
    return queryOverlap(coreOf<D>(this), query);
  }

  /** The bodies that hold a point, in creation order. */
  bodiesAt(point: D['vector'], options: QueryFilter<D> = {}): D['body'][] {
    return queryPoint(coreOf<D>(this), point, options);
  }

  /** The outlines of all shapes and joints, for any renderer. */
  debugLines(): DebugLines {
    return debugLines(coreOf<D>(this).state);
  }

  /** In creation order. */
  get characters(): readonly Character<D>[] {
    return this.#crowd.list();
  }

  /** Adds an upright capsule that walks where `move` tells it to. It goes with `remove`. */
  addCharacter(definition: CharacterDefinition<D>): Character<D> {
    return this.#crowd.add(definition);
  }
}
