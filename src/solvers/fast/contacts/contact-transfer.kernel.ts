/** Passes that sort contacts into batches, and give each a lane. The wide kernels then copy their records. */
import { add, ifLess, max } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import { append, clear, forEach, forRange } from '../../../lanes/lists.ts';
import { and, equal, hasAny, not, or, when } from '../../../lanes/logic.ts';
import { load, type Pass, save } from '../../../lanes/scalar.ts';
import { contactLayout } from '../../../state/contacts.ts';
import { BOUNCY, HAPPENINGS, RESISTING, ROLLING, VIOLENT } from '../../../state/pairs.ts';
import type { Places, Scope } from '../../../state/places.kernel.ts';
import { LANES, layoutsFor, RESISTANCE } from '../memory/layouts.ts';
import {
  contactAt,
  extrasOf,
  FLOATS,
  laneAt,
  Plan,
  recordOf,
  setPointer,
  takeLane,
  work,
} from '../memory/work.kernel.ts';
import { CONTACT_FORMS, FIRST_BOUNCY_BATCH, FIRST_CONTACT_BATCH, RESISTANCE_BATCH } from '../memory/work.ts';

const [CONTACTS, SOLVED, PENDING] = [work('contacts'), work('solvedContacts'), work('pendingPairs')];
const [LANE_OF, RESISTANCE_LANE_OF] = [work('laneOf'), work('resistanceLaneOf')];
const [ROUND, POINT, FACE] = CONTACT_FORMS.keys();

const resistanceAt = (scope: Scope, lane: Lane): Places<typeof RESISTANCE> =>
  laneAt(scope, lane, RESISTANCE, ({ resistance }) => resistance);

/** It leaves pending those that join two slabs. */
const chooseContacts: Pass<Scope> = (scope) => {
  const plan = new Plan(scope);
  clear(SOLVED);
  clear(PENDING);
  forRange(CONTACTS, (row) => {
    const pair = scope.pair(row);
    const [a, b] = pair.body.get();
    plan.skipOtherEfforts(() => max(scope.body(a).effort.value, scope.body(b).effort.value));
    const [flags, colour] = [pair.flags.value, pair.colour.value];
    const form = ifLess(1, pair.pointCount.value, FACE, ifLess(0, and(flags, ROLLING), ROUND, POINT));
    const first = ifLess(0, and(flags, BOUNCY | VIOLENT), FIRST_BOUNCY_BATCH, FIRST_CONTACT_BATCH);
    append(SOLVED, row);
    plan.setStage(LANE_OF, row, add(first, form), colour);
    when(and(flags, RESISTING), () => plan.setStage(RESISTANCE_LANE_OF, pair.contact.value, RESISTANCE_BATCH, colour));
    when(plan.slabs, () => append(PENDING, row, plan.crosses([a, b])));
  });
};

const divideContacts: Pass<Scope> = (scope) => {
  const plan = new Plan(scope);
  forEach(SOLVED, (row) => {
    const { contact, body, flags } = scope.pair(row);
    plan.setKey(LANE_OF, row, body.get());
    when(and(flags.value, RESISTING), () => plan.setKey(RESISTANCE_LANE_OF, contact.value, body.get()));
  });
};

const loadContacts: Pass<Scope> = (scope) => {
  const plan = new Plan(scope);
  const layouts = layoutsFor(scope.dimensions);
  forEach(SOLVED, (row) => {
    const pair = scope.pair(row);
    const lane = takeLane(load(LANE_OF, row));
    save(LANE_OF, row, lane);
    plan.connect(lane, pair.body.get());
    setPointer(lane, layouts.contactHead.record, add(plan.firstRecord, recordOf(scope, row)));

    when(and(pair.flags.value, RESISTING), () => {
      const own = takeLane(load(RESISTANCE_LANE_OF, pair.contact.value));
      const [resistance, extras] = [resistanceAt(scope, own), extrasOf(scope, row)];
      save(RESISTANCE_LANE_OF, pair.contact.value, own);
      plan.connect(own, pair.body.get());
      setPointer(own, layouts.resistance.contact, add(lane, LANES * layouts.contactHead.pressure));
      resistance.normal.set(contactAt(scope, recordOf(scope, row)).normal.get());
      resistance.rollingArm.value = extras.rollingArm.value;
      resistance.spinArm.value = extras.spinArm.value;
      resistance.torque.set(extras.torque.get());
    });
  });
};

/** It leaves pending the contacts whose touching points have changed, or that may have had an impact. */
const storeContacts: Pass<Scope> = (scope) => {
  const field = layoutsFor(scope.dimensions).contactHead.end + contactLayout(scope.dimensions).touching;
  clear(PENDING);
  forEach(SOLVED, (row) => {
    const pair = scope.pair(row);
    const touching = load(FLOATS, add(load(LANE_OF, row), LANES * field));
    append(PENDING, row, or(hasAny(pair.flags.value, HAPPENINGS), not(equal(touching, pair.touching.value))));
    when(and(pair.flags.value, RESISTING), () =>
      extrasOf(scope, row).torque.set(resistanceAt(scope, load(RESISTANCE_LANE_OF, pair.contact.value)).torque.get()),
    );
  });
};

export const contactPasses = {
  chooseContacts,
  divideContacts,
  loadContacts,
  storeContacts,
};
