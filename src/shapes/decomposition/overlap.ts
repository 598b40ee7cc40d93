/** How much of one hull lies in another, by points that are spread evenly through it. */
import { AXES, coneOf, normalOf, type Point } from './soup.ts';
import type { Wrap } from './wrap.ts';

const SAMPLES = 200;
/** The multiples of these fill the unit cube evenly (Roberts, 2018). */
const STRIDES = [0.8191725134, 0.6710436067, 0.5497004779];

/** Each cone from a corner to a face gets its share. Three sorted fractions part 1 into the weights of its corners. */
export function samplesIn({ faces, volume, points: [apex] }: Wrap): Point[] {
  const samples: Point[] = [];
  let filled = 0;
  for (const face of faces) {
    filled += coneOf(face, apex);
    for (let i = samples.length + 0.5; i < (SAMPLES * filled) / volume; i++) {
      const [u, v, w] = STRIDES.map((stride) => (i * stride) % 1).sort((a, b) => a - b);
      samples.push(AXES.map((k) => u * face[k] + (v - u) * face[3 + k] + (w - v) * face[6 + k] + (1 - w) * apex[k]));
    }
  }
  return samples;
}

export function shareIn({ faces }: Wrap): (samples: readonly Point[]) => number {
  const normals = faces.map(normalOf);
  const holds = (p: Point): boolean =>
    normals.every(
      (n, i) => n[0] * (p[0] - faces[i][0]) + n[1] * (p[1] - faces[i][1]) + n[2] * (p[2] - faces[i][2]) <= 0,
    );
  return (samples) => samples.filter(holds).length / SAMPLES;
}
