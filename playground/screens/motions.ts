/** Two motions with known solutions, for a body of 1 kg that starts on the x axis. */
import { type Vector, vec2 } from '../../src/2d.ts';
import type { Camera } from '../../src/canvas/index.ts';

export interface Motion {
  readonly camera: Camera;
  readonly velocity: Vector;
  force(position: Vector): Vector;
  /** The true position. */
  at(time: number): Vector;
}

/** In seconds, of both motions. */
export const PERIOD = 4;
const RATE = (2 * Math.PI) / PERIOD;
const ECCENTRICITY = 0.3;
/** Newton's method on Kepler's equation has reached rounding error by then, at this eccentricity. */
const KEPLER_ITERATIONS = 8;
const MINOR_AXIS = Math.sqrt(1 - ECCENTRICITY ** 2);

/** An ellipse with a semi-major axis of 1 m, begun at its far end. */
const orbit: Motion = {
  camera: { center: { x: ECCENTRICITY, y: 0 }, width: 2.8, height: 2.8 },
  velocity: { x: 0, y: (RATE * MINOR_AXIS) / (1 + ECCENTRICITY) },
  force: (position) => vec2.scale(position, -(RATE ** 2) / vec2.length(position) ** 3),
  at(time) {
    // Kepler's equation, with the anomalies counted from the far end: M = E + e·sin E.
    const mean = RATE * time;
    let anomaly = mean;
    for (let i = 0; i < KEPLER_ITERATIONS; i++) {
      anomaly -= (anomaly + ECCENTRICITY * Math.sin(anomaly) - mean) / (1 + ECCENTRICITY * Math.cos(anomaly));
    }
    return { x: Math.cos(anomaly) + ECCENTRICITY, y: MINOR_AXIS * Math.sin(anomaly) };
  },
};

/** Hooke's law towards the origin. */
const spring: Motion = {
  camera: { center: { x: 0, y: 0 }, width: 2.8, height: 2.8 },
  velocity: { x: 0, y: 0.6 * RATE },
  force: (position) => vec2.scale(position, -(RATE ** 2)),
  at: (time) => ({ x: Math.cos(RATE * time), y: 0.6 * Math.sin(RATE * time) }),
};

export const MOTIONS = { orbit, spring };
