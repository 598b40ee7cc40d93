/** Leaves that carry a contact's rolling and spin resistance into the working memory and back. */
import type { Leaf } from '../../../lanes/scalar.ts';
import type { Places, Scope } from '../../../state/places.kernel.ts';
import { RESISTANCE } from '../memory/layouts.ts';
import { contactAt, extrasOf, laneAt, recordOf } from '../memory/work.kernel.ts';

const resistanceOf = (scope: Scope): Places<typeof RESISTANCE> =>
  laneAt(scope, 'lane', RESISTANCE, ({ resistance }) => resistance);

const parameters = 'floats: Float32Array, lane: number, pairs: Pairs, pair: number, contacts: Contacts';

const loadResistanceLane: Leaf<Scope> = {
  parameters,
  body(scope) {
    const [resistance, extras] = [resistanceOf(scope), extrasOf(scope, 'pair')];
    resistance.normal.set(contactAt(scope, recordOf(scope, 'pair')).normal.get());
    resistance.rollingArm.value = extras.rollingArm.value;
    resistance.spinArm.value = extras.spinArm.value;
    resistance.torque.set(extras.torque.get());
  },
};

const storeResistanceLane: Leaf<Scope> = {
  parameters,
  body: (scope) => extrasOf(scope, 'pair').torque.set(resistanceOf(scope).torque.get()),
};

export const resistanceLeaves = { loadResistanceLane, storeResistanceLane };
