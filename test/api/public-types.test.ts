import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit } from '../support/fixture.ts';
import { isDocumented, membersOf, readDeclarations } from './declarations.ts';

const ENTRIES = {
  'kuula/2d': '2d.ts',
  'kuula/3d': '3d.ts',
  'kuula/scene': 'scene/index.ts',
  'kuula/canvas': 'canvas/index.ts',
  'kuula/decompose': 'decompose.ts',
  'kuula/gltf': 'gltf/index.ts',
  'kuula/tiled': 'tiled/index.ts',
  'kuula/svg': 'svg/index.ts',
  'kuula/react': 'react/index.ts',
  'kuula/three': 'three/index.ts',
};
/** They only choose between the types of 2D and 3D. */
const TYPE_TABLES = ['Dimension', 'Planar', 'Spatial'];
const RENEW = 'The public types changed. If they were meant to, run: npx vitest run test/api/public-types --update';

const { files, exported, reached } = readDeclarations(Object.values(ENTRIES));

function report() {
  const lists = Object.keys(ENTRIES).map((entry, i) => `${entry}:\n  ${[...exported[i].keys()].sort().join('\n  ')}\n`);
  const printed = reached.map(({ module, statements }) => {
    const code = statements.map(({ node }) => module.text.slice(node.start, node.end)).join('\n');
    return [module.file, code.replace(/^ *(\/\*\*[\s\S]*?\*\/|#private;)\n/gm, '').replace(/^declare /gm, '')];
  });
  const sections = [...new Set(printed.map(([file]) => file))].sort().map((file) => {
    const own = printed.filter(([from]) => from === file).map(([, code]) => code);
    return `// ${file}\n${own.sort().join('\n')}\n`;
  });
  const heading = 'What each entry exports, then every type that those name. public-types.test.ts writes this file.\n';
  return [heading, ...lists, ...sections].join('\n');
}

test('the report of the public types is up to date', async () => {
  await expect(report()).toMatchFileSnapshot('./public-types.txt', RENEW);
});

test('every export, and every member of what the exports name, has a doc comment', () => {
  const exports = new Set(exported.flatMap((names) => [...names.values()]));
  const bare = reached.flatMap((declaration) => {
    const { module, name, statements } = declaration;
    const members = TYPE_TABLES.includes(name) ? [] : statements.flatMap(({ node }) => membersOf(node));
    // A setter shares its getter's comment, and `type: 'circle'` says all that there is to say.
    const needsNone = ({ kind, key, typeAnnotation }) =>
      kind === 'set' || key?.type === 'PrivateIdentifier' || typeAnnotation?.typeAnnotation.type === 'TSLiteralType';
    return [...(exports.has(declaration) ? statements : []), ...members.filter((member) => !needsNone(member))]
      .filter(({ start }) => !isDocumented(module, start))
      .map(({ key }) => `${module.file} ${name}${key ? `.${key.name}` : ''}`);
  });
  expect(reached.length).toBeGreaterThan(exports.size);
  expect(bare).toEqual([]);
});

test('the types import nothing of the engine, and no package but its peers', () => {
  expect(
    files.filter(
      (file) =>
        !/^([23]d\.ts$|three$|react$|@react-three|decompose|checks\/dimension|(api|joints|scene|canvas|three|react|gltf|tiled|svg|formats)\/)/.test(
          file,
        ),
    ),
  ).toEqual([]);
});

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test('handles show nothing of what is behind them', () => {
    const { World, ball, v } = kit(dimensions);
    const world = new World();
    const body = world.add({ shape: ball(1) });
    const joint = world.addJoint({ type: 'weld', b: body, anchor: v() });
    const character = world.addCharacter({ radius: 0.3, height: 2, position: v(5) });
    world.step();
    for (const handle of [world, body, joint, character]) {
      expect(Reflect.ownKeys(handle)).toEqual([]);
      expect(JSON.stringify(handle)).toBe('{}');
      expect(inspect(handle)).toBe(`${handle.constructor.name} {}`);
    }
  });
});
