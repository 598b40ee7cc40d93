import { readdirSync, readFileSync } from 'node:fs';

export const fixture = (dimensions) => readFileSync(`test/fixtures/scene-v1-${dimensions}d.json`, 'utf8');

/** With what has been added to the format since that fixture's release. */
export const additions = (dimensions) => readFileSync(`test/fixtures/additions-${dimensions}d.json`, 'utf8');

export const example = (name) => readFileSync(`examples/${name}`, 'utf8');

export const EXAMPLES = readdirSync('examples').filter((name) => /-[23]d\.json$/.test(name));

export const named = (world, name) => world.bodies.find((body) => body.name === name);
