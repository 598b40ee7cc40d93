/**
 * The numbers of the step under way, for JavaScript, compiled code and the kernels. They are set only when they change,
 * because arithmetic makes garbage until V8 has optimised it, which takes long for code that runs once a step.
 */
import { REAL_ZERO } from '../../math/real.ts';
import { length } from '../../math/vec.ts';
import { defaultRulesOf } from '../../state/shapes.ts';
import type { Settings } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import {
  CONTACT_DAMPING_RATIO,
  CONTACT_STIFFNESS,
  DRAG_FREQUENCY,
  JOINT_DAMPING_RATIO,
  JOINT_STIFFNESS,
  SLEEP_SIZE,
} from '../../state/tolerances.ts';
import { UNIFORM } from './memory/layouts.ts';
import { STEP_LAYOUT, type Work } from './memory/work.ts';
import { pacedSubsteps, takenSubsteps } from './pace.ts';
import { setSoftness } from './softness.ts';

export class StepContext {
  dt = REAL_ZERO;
  pace = REAL_ZERO;
  /** The length of gravity, and how far it moves a body in a step. */
  weight = REAL_ZERO;
  fall = REAL_ZERO;
  substeps = 0;
  substep = REAL_ZERO;
  substepsDone = 0;
  private settings: Settings | null = null;
  private numbers: Float64Array | null = null;
  private level = NONE;

  /** From the start of the step to the start of this substep. */
  get elapsed(): number {
    return this.substepsDone * this.substep;
  }

  follow({ settings, gravity, dt, pace, time }: State, { numbers }: Work): void {
    numbers[STEP_LAYOUT.time] = time;
    if (settings === this.settings && numbers === this.numbers && dt === this.dt && pace === this.pace) return;
    this.settings = settings;
    this.numbers = numbers;
    this.level = NONE;
    numbers[STEP_LAYOUT.weight] = this.weight = length(gravity);
    numbers[STEP_LAYOUT.dt] = this.dt = dt;
    numbers[STEP_LAYOUT.pace] = this.pace = pace;
    numbers[STEP_LAYOUT.fall] = this.fall = this.weight * dt * dt;
    numbers[STEP_LAYOUT.leastSubsteps] = settings.substeps;
    numbers[STEP_LAYOUT.unitsPerMeter] = settings.unitsPerMeter;
    numbers[STEP_LAYOUT.rules] = defaultRulesOf(settings);
    numbers[STEP_LAYOUT.sleepSize] = SLEEP_SIZE * settings.unitsPerMeter;
    numbers[STEP_LAYOUT.gravity] = gravity.x;
    numbers[STEP_LAYOUT.gravity + 1] = gravity.y;
    numbers[STEP_LAYOUT.gravity + 2] = gravity.z;
  }

  /** The working memory may have been replaced since `follow`. */
  setLevel(state: State, work: Work, level: number): void {
    if (work.numbers !== this.numbers) this.follow(state, work);
    if (level === this.level) return;
    const { floats, numbers } = work;
    this.level = level;
    numbers[STEP_LAYOUT.substeps] = this.substeps = takenSubsteps(state, level);
    floats[UNIFORM.substep] = numbers[STEP_LAYOUT.substep] = this.substep = this.dt / this.substeps;
    floats[UNIFORM.substepRate] = 1 / this.substep;
    floats[UNIFORM.substeps] = this.substeps;
    const share = pacedSubsteps(state, level) / this.substeps;
    setSoftness(floats, UNIFORM.contactSoftness, share * CONTACT_STIFFNESS, CONTACT_DAMPING_RATIO);
    setSoftness(floats, UNIFORM.jointSoftness, share * JOINT_STIFFNESS, JOINT_DAMPING_RATIO);
    // A drag joint is a critically damped spring, whatever the mass.
    setSoftness(floats, UNIFORM.dragSoftness, 2 * Math.PI * DRAG_FREQUENCY * this.substep, 1);
    floats[UNIFORM.meter] = state.settings.unitsPerMeter;
    floats[UNIFORM.fall] = this.weight * this.substep * this.substep;
  }
}
