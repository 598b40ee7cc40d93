/** The units that a world's numbers are in. */

const SI = {
  length: 'm',
  speed: 'm/s',
  force: 'N',
  torque: 'N·m',
  energy: 'J',
  impulse: 'N·s',
  momentum: 'kg·m/s',
  angularMomentum: 'kg·m²/s',
};

export type Units = typeof SI;

/** For a world whose unit of length, u, is not the metre. */
const OWN: Units = {
  length: 'u',
  speed: 'u/s',
  force: 'kg·u/s²',
  torque: 'kg·u²/s²',
  energy: 'kg·u²/s²',
  impulse: 'kg·u/s',
  momentum: 'kg·u/s',
  angularMomentum: 'kg·u²/s',
};

export function unitsOf(unitsPerMeter: number): { units: Units; notes: string[] } {
  return unitsPerMeter === 1 ? { units: SI, notes: [] } : { units: OWN, notes: [`${unitsPerMeter} u = 1 m.`] };
}
