/**
 * The numbers of the step under way, for the plain code, the passes and the kernels. They are set only when they change,
 * because arithmetic makes garbage until V8 has optimised it, which takes long for code that runs once a step.
 */
import { REAL_ZERO } from '../../math/real.ts';
import { length } from '../../math/vec.ts';
import type { Settings } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { DRAG_FREQUENCY, SLEEP_SIZE } from '../../state/tolerances.ts';
import { ALL_DIRECT, greatestOf, ITERATED, leastOf, methodOf, substepsFor } from './effort.ts';
import { UNIFORM } from './layouts.ts';
import { biasOf, firmnessOf } from './softness.ts';
import { STEP_LAYOUT, type Work } from './work.ts';

export class Pace {
  dt = REAL_ZERO;
  /** The length of gravity, and how far it moves a body in a step. */
  weight = REAL_ZERO;
  fall = REAL_ZERO;
  substeps = 0;
  substep = REAL_ZERO;
  substepsDone = 0;
  /** The most that the direct solver takes of any island. */
  method = ITERATED;
  private settings: Settings | null = null;
  private numbers: Float64Array | null = null;
  private efforts = 0;

  /** From the start of the step to the start of this substep. */
  get elapsed(): number {
    return this.substepsDone * this.substep;
  }

  follow({ settings, gravity, dt }: State, { numbers }: Work): void {
    if (settings === this.settings && numbers === this.numbers && dt === this.dt) return;
    this.settings = settings;
    this.numbers = numbers;
    this.efforts = 0;
    this.weight = length(gravity);
    numbers[STEP_LAYOUT.dt] = this.dt = dt;
    numbers[STEP_LAYOUT.fall] = this.fall = this.weight * dt * dt;
    numbers[STEP_LAYOUT.sleepSize] = SLEEP_SIZE * settings.unitsPerMeter;
    numbers[STEP_LAYOUT.gravity] = gravity.x;
    numbers[STEP_LAYOUT.gravity + 1] = gravity.y;
    numbers[STEP_LAYOUT.gravity + 2] = gravity.z;
  }

  /** The efforts have one level. The working memory may have been replaced since `follow`. */
  setEfforts(state: State, work: Work, efforts: number): void {
    if (work.numbers !== this.numbers) this.follow(state, work);
    if (efforts === this.efforts) return;
    const { floats, numbers } = work;
    const { substeps, unitsPerMeter } = state.settings;
    // The kernels stay soft if any island has only them. The direct solver makes the others rigid all the same.
    const least = methodOf(leastOf(efforts));
    this.efforts = efforts;
    this.substeps = substepsFor(greatestOf(efforts), substeps);
    this.method = methodOf(greatestOf(efforts));
    floats[UNIFORM.substep] = numbers[STEP_LAYOUT.substep] = this.substep = this.dt / this.substeps;
    floats[UNIFORM.substepRate] = 1 / this.substep;
    floats[UNIFORM.rigidJoints] = +(least !== ITERATED);
    floats[UNIFORM.rigidContacts] = +(least === ALL_DIRECT);
    floats[UNIFORM.substeps] = this.substeps;
    // A drag joint is a critically damped spring, whatever the mass.
    floats[UNIFORM.dragBias] = biasOf(2 * Math.PI * DRAG_FREQUENCY * this.substep, 1);
    floats[UNIFORM.dragFirmness] = firmnessOf(2 * Math.PI * DRAG_FREQUENCY * this.substep, 1);
    floats[UNIFORM.meter] = unitsPerMeter;
    floats[UNIFORM.fall] = this.weight * this.substep * this.substep;
  }
}
