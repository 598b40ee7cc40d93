import { expect, test } from 'vitest';
import { loadScene } from '../../src/scene/index.ts';
import { LIMITS } from '../../src/scene/limits.ts';

const BALL = '"shape": { "type": "circle", "radius": 1 }';

/** The second body stands on line 4, and what is given after it on line 5. */
const scene = (body, rest = '') => `{ "format": 1, "dimensions": 2,
  "bodies": [
    { "name": "bob", ${BALL} },
    { ${body} }],
  ${rest} }`;
const joined = (fields) => scene(BALL, `"joints": [{ "type": "hinge", "anchor": { "x": 0, "y": 0 }, ${fields} }]`);

test.each([
  [
    'a negative radius',
    scene(BALL.replace('1', '-1')),
    'Line 4: bodies[1].shape.radius must be a number above 0, but got -1.',
  ],
  ['a missing radius', scene('"shape": { "type": "circle" }'), 'Line 4: bodies[1].shape.radius must be'],
  [
    'a misspelt key',
    scene(`${BALL},\n"postion": 1`),
    `Line 5: bodies[1] has an unknown key "postion". Did you mean 'position'?`,
  ],
  ['an array for a vector', scene(`${BALL}, "position": [0, 1]`), 'bodies[1].position must be an object { x, y }'],
  ['z in 2D', scene(`${BALL}, "position": { "x": 0, "y": 0, "z": 5 }`), 'bodies[1].position has an unknown key "z"'],
  ['a number too large', scene(`${BALL}, "angle": 1e999`), 'bodies[1].angle must be a finite number, but got Infinity'],
  [
    'a number in quotes',
    scene(`${BALL}, "mass": "body.x"`),
    'bodies[1].mass must be a number above 0, but got "body.x".',
  ],
  ['mass with density', scene(`${BALL}, "mass": 1, "density": 1`), 'bodies[1].mass and bodies[1].density cannot both'],
  ['a bad world option', scene(BALL, '"world": { "substeps": 0 }'), 'Line 5: world.substeps must be'],
  ['an unknown section', scene(BALL, '"jonts": []'), 'Line 5: The scene has an unknown key "jonts". The keys allowed'],
  ['a joint to nobody', joined('"b": "bib"'), 'Line 5: joints[0].b is "bib", but no body has that name.'],
  ['a joint with no b', joined('"a": 0'), "joints[0].b must be a body's name or index, but got nothing."],
  ['an index out of range', joined('"b": 2'), 'joints[0].b must be the index, from 0, of one of the 2 bodies'],
  ['a joint to itself', joined('"a": 0, "b": "bob"'), 'joints[0] joins a body to itself'],
  [
    'limits the wrong way round',
    joined('"b": 0, "limits": { "min": 1, "max": 0 }'),
    'joints[0].limits.min must be at most joints[0].limits.max',
  ],
  [
    'a shared name',
    scene(`"name": "bob", ${BALL}`, '"ignore": [["bob", 1]]'),
    'ignore[0][0] is "bob", but several bodies',
  ],
  [
    'a flat character',
    scene(BALL, '"characters": [{ "radius": 1, "height": 0 }]'),
    'Line 5: characters[0].height must',
  ],
  [
    'a method for a setting',
    scene(BALL, '"characters": [{ "radius": 1, "height": 3, "body": { "wake": 1 } }]'),
    'Line 5: characters[0].body has an unknown key "wake"',
  ],
  ['half a pair', scene(BALL, '"ignore": [[0]]'), 'Line 5: ignore[0] must be an array of two bodies'],
  ['a body that is a number', '{ "dimensions": 2, "bodies": [3] }', 'bodies[0] must be an object, but got 3.'],
  ['no dimensions', '{ "bodies": [] }', 'must say "dimensions": 2 or "dimensions": 3'],
  ['four dimensions', '{ "dimensions": 4 }', 'Line 1: dimensions must be the number 2 or 3, but got 4.'],
  ['a newer format', '{ "fluids": [], "format": 2 }', 'format is 2, which is newer than the 1 that this Kuula reads'],
  ['an array', '[]', 'A scene must be an object'],
  ['nothing', ' \n', 'The scene is empty.'],
  ['NaN', scene(`${BALL}, "mass": NaN`), 'Line 4, column 59: "NaN" is not JSON'],
  [
    'a missing comma',
    scene(`${BALL} "mass": 1`),
    'Line 4, column 50: expected a comma or a closing bracket, but found "mass".',
  ],
  ['a file cut short', scene(BALL).slice(0, -1), 'the end of the file'],
  ['a repeated key', scene(`"mass": 1, "mass": 2`), 'Line 4, column 18: the key "mass" is given twice.'],
  ['a prototype', scene('"__proto__": { "mass": 1 }'), 'the key "__proto__" is not allowed'],
  ['a no-break space', '{\u00a0}', '"\\u00a0" is not JSON'],
  [
    'Latin-1',
    Buffer.from(scene(`"name": "é", ${BALL}`), 'latin1'),
    'Line 4: the text is not valid UTF-8. Save the file as UTF-8.',
  ],
  ['UTF-16 read as UTF-8', Buffer.from('\uFEFF{}', 'utf16le').toString(), 'give loadScene the bytes'],
  ['UTF-16LE without its mark', Buffer.from(scene(BALL), 'utf16le'), 'Save the file as UTF-8'],
  ['UTF-16BE without its mark', Buffer.from(scene(BALL), 'utf16le').swap16(), 'Save the file as UTF-8'],
  ['an object for text', {}, 'A scene must be text or bytes, but got object.'],
  ['deep nesting', '['.repeat(1e6), 'Line 1, column 65: the nesting is deeper than the limit of 64.'],
  [
    'too many bodies',
    `{ "dimensions": 2, "bodies": [${'{},'.repeat(500_001)}] }`,
    'bodies has 500,001 items, which is more than the limit of 500,000.',
  ],
  ['too many values', `[${'0,'.repeat(LIMITS.values)}]`, 'more than the limit of 20,000,000 values'],
  ['too many bytes', new Uint8Array(LIMITS.size + 1), 'larger than the limit of 256 MiB'],
])('%s is refused with its place and cause', (_, source, message) => {
  expect(() => loadScene(source)).toThrow(message);
});

test.each(['\r\n', '\r'])('lines that end in %j are counted alike', (end) => {
  expect(() => loadScene(scene(`${BALL}, "mass": 0`).replaceAll('\n', end))).toThrow('Line 4: bodies[1].mass');
});

test('errors keep their class', () => {
  expect(() => loadScene('{')).toThrow(SyntaxError);
  expect(() => loadScene(scene(`${BALL}, "mass": true`))).toThrow(TypeError);
  expect(() => loadScene(scene(`${BALL}, "mass": -1`))).toThrow(RangeError);
});

test.each([
  [null, /^options must be an object/],
  [{ dimensions: '2' }, /^options\.dimensions must be 2 or 3, but got "2"/],
  [{ world: 'exact' }, /^options\.world must be an object/],
])('bad options %j are not blamed on the file', (options, message) => {
  expect(() => loadScene('{ "dimensions": 2 }', options)).toThrow(message);
});
