import { DoubleSide, type Material, MeshBasicMaterial, MeshLambertMaterial, MeshStandardMaterial } from 'three';

/** Lets some GLSL change `diffuseColor`, knowing the point's `place` in the geometry. */
function patterned<M extends Material>(material: M, glsl: string): M {
  material.customProgramCacheKey = () => glsl;
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '$&\nplace = position;',
    );
    shader.fragmentShader = `varying vec3 place;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      `$&\n{${glsl}}`,
    );
  };
  return material;
}

/** A wavy band, which shows a turn about any axis. */
const SWIRL = `
  vec3 onBall = normalize(place);
  float band = abs(dot(onBall, vec3(0.5, 0.8, 0.33)) + 0.9 * onBall.x * onBall.z);
  float edge = fwidth(band);
  diffuseColor.rgb = mix(vec3(0.95, 0.92, 0.86), diffuseColor.rgb, smoothstep(0.13 - edge, 0.13 + edge, band));`;

/** For a disc of radius 1: a grid that fades away towards the rim. */
const GRID = `
  vec2 cell = place.xy * 40.0;
  vec2 pixels = abs(fract(cell - 0.5) - 0.5) / fwidth(cell);
  diffuseColor.rgb *= 1.0 + 0.35 * (1.0 - min(min(pixels.x, pixels.y), 1.0));
  diffuseColor.a *= pow(1.0 - smoothstep(0.05, 1.0, length(place.xy)), 2.0);`;

/** For a square of side 1: clear, with a bright edge. */
const PANE = `
  vec2 pixels = (0.5 - abs(place.xy)) / fwidth(place.xy);
  diffuseColor.a *= mix(0.55, 0.07, smoothstep(0.5, 1.5, min(pixels.x, pixels.y)));`;

export const MATERIALS = {
  pane: patterned(new MeshBasicMaterial({ side: DoubleSide, transparent: true, depthWrite: false }), PANE),
  marble: patterned(new MeshStandardMaterial({ roughness: 0.24 }), SWIRL),
  solid: new MeshStandardMaterial({ roughness: 0.65 }),
  sheet: new MeshStandardMaterial({ roughness: 0.5, side: DoubleSide }),
  glass: new MeshStandardMaterial({
    roughness: 0.2,
    side: DoubleSide,
    transparent: true,
    opacity: 0.25,
    depthWrite: false,
  }),
  water: new MeshStandardMaterial({ roughness: 0.15, transparent: true, opacity: 0.65, depthWrite: false }),
  terrain: new MeshLambertMaterial({ side: DoubleSide, flatShading: true }),
  floor: patterned(new MeshLambertMaterial({ transparent: true, depthWrite: false }), GRID),
};

export type Finish = keyof typeof MATERIALS;
