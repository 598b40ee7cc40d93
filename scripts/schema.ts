/** Writes `scene.schema.json`, with which editors complete and check scene files. Run it as `npx tsx scripts/schema.ts`. */
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { sceneSchema } from './scene-schema.ts';

writeFileSync('scene.schema.json', JSON.stringify(sceneSchema()));
execSync('npx biome format --write scene.schema.json', { stdio: 'inherit' });
