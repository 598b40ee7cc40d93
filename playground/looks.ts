/** How a scene is drawn, which the playground keeps in the `userData` of its bodies. */
import * as v from 'valibot';
import { RAINBOW } from '../scenes/gallery/pieces.ts';
import type { Framing, Look } from '../scenes/gallery/types.ts';
import { type AnyWorld, saveScene } from '../src/scene/index.ts';

type Body = AnyWorld['bodies'][number];

const coordinate = v.pipe(v.number(), v.finite());
const length = v.pipe(coordinate, v.gtValue(0));
const point = { x: coordinate, y: coordinate, z: coordinate };
const viewForm = v.object({
  center: v.object({ ...point, z: v.optional(coordinate) }),
  width: length,
  height: length,
  from: v.optional(
    v.pipe(
      v.object(point),
      v.check(({ x, y, z }) => Math.hypot(x, y, z) > 0),
    ),
  ),
});

/** The `userData` of a file can be anything. */
export function lookOf(userData: unknown): Look {
  const { color, glass, size } = Object(userData);
  const isSize = Array.isArray(size) && size.length === 2 && size.every((side) => side > 0);
  return {
    color: typeof color === 'string' ? color : undefined,
    glass: glass === true,
    size: isSize ? [Number(size[0]), Number(size[1])] : undefined,
  };
}

/** The view that a file was saved with. */
export function viewOf({ bodies }: AnyWorld): Framing | undefined {
  return bodies.map(({ userData }) => Object(userData).view).find((view) => v.is(viewForm, view));
}

/** A body's usual colour follows from its id, which a file does not keep. */
function usualColor(body: Body): string | undefined {
  const isSeeThrough = body.sensor || body.shapes.some(({ sensor }) => sensor) || lookOf(body.userData).glass;
  return body.type === 'dynamic' && !isSeeThrough ? RAINBOW[body.id % RAINBOW.length] : undefined;
}

/** A file has the characters' bodies after the others. */
export function inFileOrder({ bodies, characters }: AnyWorld): Body[] {
  const walking = new Set<Body>(characters.map(({ body }) => body));
  return [...bodies.filter((body) => !walking.has(body)), ...walking];
}

/** As `saveScene`, but with each body's `userData` and colour, and with the view in the first body that can take it. */
export function sceneText(world: AnyWorld, view: Framing): string {
  const scene = JSON.parse(saveScene(world));
  let unsaved: Framing | undefined = view;
  for (const [index, body] of inFileOrder(world).slice(0, scene.bodies.length).entries()) {
    let userData = body.userData ?? {};
    if (typeof userData === 'object' && !Array.isArray(userData)) {
      const { view: earlier, ...rest } = userData as Record<string, unknown>;
      userData = { color: usualColor(body), ...rest, view: unsaved ?? (v.is(viewForm, earlier) ? undefined : earlier) };
      unsaved = undefined;
    }
    if (JSON.stringify(userData) !== '{}') scene.bodies[index].userData = userData;
  }
  const lines = (items: unknown[]): string => `[${items.map((item) => `\n    ${JSON.stringify(item)}`).join()}\n  ]`;
  const sections = Object.entries(scene).map(
    ([key, value]) => `  "${key}": ${Array.isArray(value) ? lines(value) : JSON.stringify(value)}`,
  );
  return `{\n${sections.join(',\n')}\n}\n`;
}
