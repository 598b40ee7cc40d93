import { World as World2, type WorldOptions as WorldOptions2 } from '../2d.ts';
import { World as World3, type WorldOptions as WorldOptions3 } from '../3d.ts';
import { isGiven, numberWhere, record, wrongType } from '../checks/checks.ts';
import { assignToBody } from './characters.ts';
import { decode } from './decode.ts';
import { checkOutline, type Scene } from './format.ts';
import { type Data, describe, isData, lineOf, parseJson } from './json.ts';
import { References } from './references.ts';
import { tidy } from './tidy.ts';
import type { AnyWorld, Source } from './types.ts';

/** What `loadScene` takes beside the file. */
export interface LoadOptions {
  /** Refuses a scene of the other dimension, and gives the result this one's type. */
  readonly dimensions?: 2 | 3;
  /** Options that take the place of the file's. */
  readonly world?: WorldOptions2 | WorldOptions3;
}

const checkOptions = record(
  {},
  {
    dimensions: numberWhere('2 or 3', (count) => count === 2 || count === 3),
    world: (value, path) => (isData(value) ? value : wrongType(path, 'an object', value)),
  },
);

/** A message's opening path, and the key that it goes on to call unknown. */
const SUBJECT = /^(?:The scene|([\w$.[\]]+))(?: has an unknown key "([^"]*)")?/;

function reworded(error: unknown, reword: (message: string) => string): unknown {
  if (!(error instanceof TypeError || error instanceof RangeError)) return error;
  return new (error instanceof TypeError ? TypeError : RangeError)(reword(error.message));
}

/** Calls the engine. Its errors call the definition `alias`; they are made to give its path in the file instead. */
function at<Result>(path: string, alias: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    const mentions = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|^${alias}\\b|\\b${alias}(?=\\.\\w)`, 'g');
    throw reworded(error, (message) => {
      const renamed = message.replace(mentions, (mention) => (mention === alias ? path : mention));
      return renamed.startsWith(path) ? renamed : `${path}: ${renamed}`;
    });
  }
}

function build(scene: Scene, overrides: object): AnyWorld {
  const { dimensions } = scene;

  function make<Result>(definition: Data, path: string, alias: string, call: (unchecked: never) => Result): Result {
    tidy(definition, dimensions, path);
    return at(path, alias, () => call(definition as never));
  }

  // The two worlds differ only in the types of definitions, which are unchecked here, so one type serves.
  const World = (dimensions === 2 ? World2 : World3) as typeof World3;
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  // By themselves first, so that a fault in them is not blamed on the file.
  if (Object.keys(given).length > 0) at('options.world', 'options', () => new World(given));
  const world = make(scene.world, 'world', 'options', (options: object) => new World({ ...options, ...given }));
  scene.bodies.forEach((body, index) => {
    make(body, `bodies[${index}]`, 'body', (it) => world.add(it));
  });
  let scratch: World3 | undefined;
  scene.characters.forEach(({ body = null, ...definition }, index) => {
    const path = `characters[${index}]`;
    const character = make(definition, path, 'character', (it) => world.addCharacter(it));
    if (body === null) return;
    if (!isData(body)) throw new TypeError(`${path}.body must be an object, but got ${describe(body)}.`);
    scratch ??= new World();
    make(body, `${path}.body`, 'body', (it) => assignToBody(character, it, scratch as World3));
  });
  const references = new References(world.bodies);
  scene.vehicles.forEach((vehicle, index) => {
    const path = `vehicles[${index}]`;
    if (dimensions === 2) throw new RangeError(`${path} needs "dimensions": 3. In 2D, make a car of wheel joints.`);
    const chassis = references.resolve(vehicle.chassis, `${path}.chassis`);
    // A chassis may have been made static or kinematic after it got its wheels.
    const { type } = chassis;
    make(vehicle, path, 'vehicle', (it: object) => {
      if (type !== 'dynamic') chassis.type = 'dynamic';
      world.addVehicle({ ...it, chassis } as never);
      if (type !== 'dynamic') chassis.type = type;
    });
  });
  const earlier = new References(world.joints, ['previous joint', 'previous joints']);
  function endsOf({ type, a, b, joints }: Data, path: string): object {
    const first = isGiven(a) ? { a: references.resolve(a, `${path}.a`) } : {};
    if (type === 'gear') {
      const geared = Array.isArray(joints)
        ? joints.map((joint, k) => earlier.resolve(joint, `${path}.joints[${k}]`))
        : joints;
      return { ...first, ...(isGiven(b) && { b: references.resolve(b, `${path}.b`) }), joints: geared };
    }
    const second = references.resolve(b, `${path}.b`);
    if (first.a === second) throw new RangeError(`${path} joins a body to itself. Leave out a to join b to the world.`);
    return { ...first, b: second };
  }
  scene.joints.forEach((joint, index) => {
    const path = `joints[${index}]`;
    tidy(joint, dimensions, path);
    const definition = { ...joint, ...endsOf(joint, path) };
    earlier.add(at(path, 'joint', () => world.addJoint(definition as never)));
  });
  scene.ignore.forEach((pair, index) => {
    const [a, b] = pair.map((body, side) => references.resolve(body, `ignore[${index}][${side}]`));
    if (a === b) throw new RangeError(`ignore[${index}] must be two bodies, but names one twice.`);
    a.ignore(b);
  });
  return world;
}

/** Makes a 2D world from a scene file's text or bytes. A bad or 3D scene throws an error that gives the line. */
export function loadScene(source: Source, options: LoadOptions & { readonly dimensions: 2 }): World2;
/** Makes a 3D world from a scene file's text or bytes. A bad or 2D scene throws an error that gives the line. */
export function loadScene(source: Source, options: LoadOptions & { readonly dimensions: 3 }): World3;
/**
 * Makes a world from a scene file's text, or from its bytes in UTF-8 or UTF-16. A bad scene throws a `SyntaxError`,
 * `TypeError` or `RangeError` that gives the line and the cause.
 */
export function loadScene(source: Source, options?: LoadOptions): AnyWorld;
export function loadScene(source: Source, options: LoadOptions = {}): AnyWorld {
  const { dimensions, world = {} } = checkOptions(options, 'options');
  const text = decode(source);
  const data = parseJson(text);
  try {
    const scene = checkOutline(data);
    if (dimensions !== undefined && scene.dimensions !== dimensions) {
      throw new RangeError(`dimensions must be ${dimensions} here, but got ${scene.dimensions}.`);
    }
    return build(scene, world);
  } catch (error) {
    throw reworded(error, (message) => {
      const [, path = '', key = ''] = SUBJECT.exec(message) ?? [];
      const line = lineOf(text, `${path}.${key}`);
      return line === undefined ? message : `Line ${line}: ${message}`;
    });
  }
}
