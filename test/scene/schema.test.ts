import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { definitionsOf, sceneSchema } from '../../scripts/scene-schema.ts';
import { loadScene, saveScene } from '../../src/scene/index.ts';
import { DIMENSIONS, kit } from '../support/fixture.ts';
import { additions, EXAMPLES, example, fixture } from './samples.ts';

const schema = JSON.parse(readFileSync('scene.schema.json', 'utf8'));

function loads(scene) {
  try {
    return Boolean(loadScene(JSON.stringify(scene)));
  } catch {
    return false;
  }
}

test('the published schema is what scripts/schema.ts writes', () => {
  expect(schema).toEqual(sceneSchema());
});

test('the schema accepts the examples, the fixtures and what is saved from them', () => {
  for (const text of [...EXAMPLES.map(example), ...DIMENSIONS.map(fixture)]) {
    for (const data of [text, saveScene(loadScene(text))].map((each) => JSON.parse(each))) {
      expect(v.parse(definitionsOf(data.dimensions)[`scene${data.dimensions}d`], data)).toEqual(data);
    }
  }
});

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const described = (name) => schema.$defs[`${name}${dimensions}d`];
  const keysOf = ({ properties }) => Object.keys(properties).sort();
  const body = { shape: kit(dimensions).ball(1) };
  const holding = {
    scene: (fields) => fields,
    world: (world) => ({ world }),
    body: (fields) => ({ bodies: [fields] }),
    character: (fields) => ({ characters: [fields] }),
    shape: (shape) => ({ bodies: [{ shape }] }),
    joint: (fields) => ({ bodies: [body], joints: [{ b: 0, ...fields }] }),
  };

  /** The keys or types that the reader lists when it refuses these fields. */
  function allowed(name, fields) {
    try {
      loadScene(JSON.stringify({ dimensions, ...holding[name](fields) }));
    } catch ({ message }) {
      return message
        .match(/(?:allowed are|one of) (.*?)(?:, but got|\.$)/)[1]
        .replaceAll("'", '')
        .split(', ')
        .sort();
    }
  }

  test('the schema takes null for a key wherever the reader does', () => {
    const scene = JSON.parse(fixture(dimensions));
    const objectsIn = (value) =>
      typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
    const description = definitionsOf(dimensions)[`scene${dimensions}d`];
    const places = objectsIn(scene)
      .filter((object) => !Array.isArray(object))
      .flatMap((object) => Object.keys(object).map((key) => [`${key} in ${object.type}`, { object, key }]));
    const refused = [];
    let taken = 0;
    for (const [place, { object, key }] of new Map(places)) {
      const before = object[key];
      object[key] = null;
      if (v.is(description, scene)) taken++;
      else if (loads(scene)) refused.push(place);
      object[key] = before;
    }
    expect(refused).toEqual([]);
    expect(taken).toBeGreaterThan(50);
  });

  test('the later additions pass the schema, and are saved as they were loaded', () => {
    const saved = saveScene(loadScene(additions(dimensions)));
    for (const text of [additions(dimensions), saved])
      expect(v.is(definitionsOf(dimensions)[`scene${dimensions}d`], JSON.parse(text))).toBe(true);
    expect(saveScene(loadScene(saved))).toBe(saved);
  });

  test.each(['scene', 'world', 'body'])('the schema has the keys of a %s that the reader has', (name) => {
    expect(keysOf(described(name))).toEqual(allowed(name, { stray: 1 }));
  });

  test("the schema has the keys of a character that the engine has, and the file's own", () => {
    expect(keysOf(described('character'))).toEqual(['body', ...allowed('character', { stray: 1 })].sort());
  });

  test.each(['shape', 'joint'])('the schema has every type of %s, with its keys, and so has the fixture', (name) => {
    for (const type of allowed(name, { type: 'stray' })) {
      const kind = described(name).anyOf.find(({ properties }) => properties.type.const === type);
      expect(keysOf(kind), type).toEqual(allowed(name, { type, stray: 1 }));
      expect(fixture(dimensions) + additions(dimensions)).toContain(`"type": "${type}"`);
    }
  });
});
