import { ConeGeometry, CylinderGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, Quaternion, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { FORCE_SIZE } from './layout.ts';

const MOST_ARROWS = 20_000;
/** In radii: the length for a force of one weight, and the most. */
const UNIT_LENGTH = 1.6;
const LONGEST = 8;
const UP = new Vector3(0, 1, 0);

const [point, force, scale, turn, matrix] = [
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Quaternion(),
  new Matrix4(),
];

/** Contact forces, seen through the bodies. An arrow's length goes as the square root of its force. */
export class Arrows extends InstancedMesh {
  constructor() {
    const shaft = new CylinderGeometry(0.06, 0.06, 0.75, 5, 1, true).translate(0, 0.375, 0);
    const head = new ConeGeometry(0.2, 0.25, 7).translate(0, 0.875, 0);
    const material = new MeshBasicMaterial({
      color: '#ffffff',
      depthTest: false,
      transparent: true,
      toneMapped: false,
    });
    super(mergeGeometries([shaft, head]), material, MOST_ARROWS);
    Object.assign(this, { count: 0, frustumCulled: false, renderOrder: 1 });
  }

  /** `forces` are in weights, and `radius` is that of a typical body. */
  show(forces: Float32Array, radius: number): void {
    this.count = Math.min(forces.length / FORCE_SIZE, MOST_ARROWS);
    this.visible = this.count > 0;
    for (let index = 0; index < this.count; index++) {
      point.fromArray(forces, FORCE_SIZE * index);
      force.fromArray(forces, FORCE_SIZE * index + 3);
      const length = radius * Math.min(UNIT_LENGTH * Math.sqrt(force.length()), LONGEST);
      const width = Math.min(radius, length);
      turn.setFromUnitVectors(UP, force.normalize());
      this.setMatrixAt(index, matrix.compose(point, turn, scale.set(width, length, width)));
    }
    this.instanceMatrix.clearUpdateRanges();
    this.instanceMatrix.addUpdateRange(0, 16 * this.count);
    this.instanceMatrix.needsUpdate = true;
  }
}
