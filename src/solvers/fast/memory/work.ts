/** The arrays that the phases work with, beside the tables. */
import type { RunnerWork } from '../../../collision/broad-phase/runner.ts';
import type { IntList } from '../../../math/int-list.ts';
import { layOut, SCALAR, VECTOR } from '../../../math/layout.ts';
import { MOST_OF_A_FORM, WIDE_FORMS, type WideForm } from '../../../state/joints.ts';

/** For each table, the arrays of integers that are as long as it is. A list holds its count, and then its rows. */
export const WORK_ARRAYS = {
  bodies: [
    /** The list of those that the step advances, and of those among them that are being solved. */
    'awakeBodies',
    'solvedBodies',
    /** By row: the place of its solver body. It is 0 for all but those. Slot 0 is all that stands still. */
    'slotOf',
    /** By row, for those: its slab, and the first stage from which its constraints belong to the border. */
    'slabOf',
    'borderFrom',
    /** The list of those that moved far enough in this step to have passed through something. */
    'fastBodies',
    /** The list of those that left their course by enough to have sunk into something. */
    'strayBodies',
    /** What a part of a list has to add to those two. */
    'moreFastBodies',
    'moreStrayBodies',
    /** The list of the dynamic ones that the user has pushed, or given a velocity, for this step. */
    'pushedBodies',
    /** The list of those that the phase at hand leaves to the next. */
    'pendingBodies',
    /** By row, within a phase: its parent in a union-find forest, its first hit, and its place in a list. */
    'parentOf',
    'firstHitOf',
    'bodyPlaceOf',
    /** By row, once the islands are found: the root of its island, or `NONE` if it is near no other; and a root's `ANCHORED`. */
    'rootOf',
    'islandFlagsOf',
  ],
  /** The list of those whose bounds have been set. */
  shapes: ['refitted'],
  pairs: [
    'pendingPairs',
    /** The list of awake pairs that have points, and of those among them that are `APPROACHING`. */
    'contacts',
    'approaching',
    /** By row, for those being solved: the index among the floats of the first field of its lane. Until it has a lane, its key. */
    'laneOf',
    /** By row: its place among the `suspects`. */
    'suspectPlaceOf',
  ],
  contacts: [
    /** The list of the pairs that are being solved. */
    'solvedContacts',
    /** The list of those that may strike in the next round of impacts. */
    'suspects',
    /** By the contact's row: as `laneOf`. */
    'resistanceLaneOf',
  ],
  joints: ['awakeJoints', 'solvedJoints', 'pendingJoints'],
  parts: ['partLaneOf'],
} as const;

export type WorkArray = (typeof WORK_ARRAYS)[keyof typeof WORK_ARRAYS][number];

/** The work arrays that have no place for each row of a table, by their types. */
export const OTHER_ARRAYS = {
  tally: Int32Array,
  starts: Int32Array,
  descents: Int32Array,
  numbers: Float64Array,
  impact: Float64Array,
  cuts: Float64Array,
  awakePairs: Int32Array,
};

export interface Work extends RunnerWork, Record<WorkArray, Int32Array> {
  floats: Float32Array;
  ints: Int32Array;
  /** A bit for each pair that the step advances. */
  awakePairs: Int32Array;
  /** The coordinates at which one slab ends and the next begins. */
  cuts: Float64Array;
  /** By key: the number of items, and once the batches are placed the lane of the next. */
  tally: Int32Array;
  /** By slab and stage: the byte address of the first bundle. In place of the last stage of a batch is its count of items. */
  starts: Int32Array;
  /** A `STEP` record. */
  numbers: Float64Array;
  /** The numbers of the impact that is being reported. */
  impact: Float64Array;
}

export const STEP = {
  /** The clock at its start. */
  time: SCALAR,
  dt: SCALAR,
  pace: SCALAR,
  substep: SCALAR,
  substeps: SCALAR,
  /** The world's settings. */
  leastSubsteps: SCALAR,
  unitsPerMeter: SCALAR,
  rules: SCALAR,
  /** The length of gravity, and how far it moves a body in a step. */
  weight: SCALAR,
  fall: SCALAR,
  /** `SLEEP_SIZE` in the world's units. */
  sleepSize: SCALAR,
  gravity: VECTOR,
};

export const STEP_LAYOUT = layOut(STEP, 3);

/** The kernel sets of contacts: one point whose normal passes through both centres, any other one, and several. */
export const CONTACT_FORMS = ['round', 'point', 'face'] as const;
export type ContactForm = (typeof CONTACT_FORMS)[number];

/** The kernel set of each batch, in the order of solving. Contacts that may bounce come after those that do not. */
export const BATCHES = [
  ...WIDE_FORMS.flatMap((form) => Array<string>(MOST_OF_A_FORM).fill(form)),
  ...CONTACT_FORMS,
  ...CONTACT_FORMS,
  'resistance',
  'gyroscope',
];
export const FIRST_BATCH = Object.fromEntries(WIDE_FORMS.map((form) => [form, BATCHES.indexOf(form)])) as Record<
  WideForm,
  number
>;
export const FIRST_CONTACT_BATCH = WIDE_FORMS.length * MOST_OF_A_FORM;
export const FIRST_BOUNCY_BATCH = FIRST_CONTACT_BATCH + CONTACT_FORMS.length;
export const RESISTANCE_BATCH = FIRST_BOUNCY_BATCH + CONTACT_FORMS.length;
export const GYROSCOPE_BATCH = RESISTANCE_BATCH + 1;

/**
 * An item's stage is its batch × this + its colour, and stages are solved in rising order. The last of a batch is none: its
 * tally is 0 until the batch has items, and then its bundles' size.
 */
export const KEYS = 32;
/** The bodies are counted after the batches. */
export const BODY_STAGE = KEYS * BATCHES.length;
/** An item's key is its stage, plus this for each slab before its own. Each part of a list has keys for all slabs and the border. */
export const STAGES = BODY_STAGE + KEYS;

export function fillList(list: Int32Array, { items, count }: IntList): void {
  list[0] = count;
  // Copying a part of an array at once would allocate a view.
  if (items.length < list.length && items.length < 8 * count) list.set(items, 1);
  else for (let i = 0; i < count; i++) list[i + 1] = items[i];
}
