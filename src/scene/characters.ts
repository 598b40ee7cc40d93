/** A character in a file: what `addCharacter` takes, and under `body` what has since been assigned to its body. */
import type { BodyDefinition, World } from '../3d.ts';
import type { Data } from './json.ts';

type Character = World['characters'][number];

/** What a character's definition alone makes of its body. */
function plainBody({ radius, height, position, name, mass, category, mask }: Character['definition']): BodyDefinition {
  return { type: 'kinematic', shape: { type: 'capsule', radius, height }, position, name, mass, category, mask };
}

export function characterData({ definition, body }: Character): Data {
  const plain = plainBody(definition);
  const assigned = Object.entries(body.definition).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(plain[key as keyof BodyDefinition]),
  );
  return { ...definition, body: assigned.length > 0 ? Object.fromEntries(assigned) : undefined };
}

/** Assignment would overlook an unknown key, so the settings are first tried on a body of their own in `scratch`. */
export function assignToBody({ definition, body }: Character, settings: Data, scratch: World): void {
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null));
  scratch.remove(scratch.add({ ...plainBody(definition), ...given }));
  Object.assign(body, given);
}
