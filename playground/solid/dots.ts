/** A dot at the centre of each ball. It lies hidden inside, until the ball is so far off that it would be a speck. */
import { BufferAttribute, BufferGeometry, type Color, DataTexture, Points, PointsMaterial, type Vector3 } from 'three';

/** In CSS pixels. */
const SIZE = 9;
const TEXELS = 32;

function disc(): DataTexture {
  const offset = (index: number): number => (index % TEXELS) + 0.5 - TEXELS / 2;
  const isInside = (texel: number): boolean =>
    Math.hypot(offset(texel), offset(Math.floor(texel / TEXELS))) < TEXELS / 2;
  const bytes = Uint8Array.from({ length: 4 * TEXELS ** 2 }, (_, index) => (isInside(index >> 2) ? 255 : 0));
  return Object.assign(new DataTexture(bytes, TEXELS, TEXELS), { needsUpdate: true });
}

const MATERIAL = new PointsMaterial({
  size: SIZE,
  sizeAttenuation: false,
  vertexColors: true,
  map: disc(),
  alphaTest: 0.5,
});

export class Dots extends Points {
  constructor(colors: readonly Color[]) {
    super(new BufferGeometry(), MATERIAL);
    this.geometry.setAttribute('position', new BufferAttribute(new Float32Array(3 * colors.length), 3));
    this.geometry.setAttribute(
      'color',
      new BufferAttribute(new Float32Array(colors.flatMap((color) => color.toArray())), 3),
    );
    this.frustumCulled = false;
  }

  place(index: number, { x, y, z }: Vector3): void {
    this.geometry.attributes.position.setXYZ(index, x, y, z).needsUpdate = true;
  }
}
