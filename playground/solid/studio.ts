/** The renderer, the lights and the orbiting camera. */
import {
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  type Vector3Like,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Framing } from '../../scenes/gallery/types.ts';
import type { Floor } from './floors.ts';

const FIELD_OF_VIEW = 32;
const USUAL_VIEW = { x: 0.5, y: 0.4, z: 1 };
const SUN = new Vector3(-0.35, 1, 0.5).normalize();
const RIM = new Vector3(1, 0.45, -0.2);
/** Denser screens gain little for much more work. */
const MOST_PIXEL_RATIO = 2;
const SHADOW_PIXELS = 2048;

function createRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer({ antialias: true, alpha: true });
  } catch {
    throw new Error('This screen needs WebGL 2, which this browser does not offer. The 2D scenes work without it.');
  }
}

export class Studio {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly canvas: HTMLCanvasElement;
  readonly controls: OrbitControls;
  /** The middle and the size of what is framed. */
  readonly center = new Vector3();
  size = 1;
  /** The camera stays above these. */
  floors: readonly Floor[] = [];
  readonly #renderer = createRenderer();
  readonly #sun = new DirectionalLight('#fff4e6', 2.6);
  #framedAspect = 1;
  #stale = true;

  constructor(container: HTMLElement, signal: AbortSignal) {
    const renderer = this.#renderer;
    this.canvas = renderer.domElement;
    renderer.toneMapping = NeutralToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.shadowMap.autoUpdate = false;
    container.prepend(this.canvas);

    const rim = new DirectionalLight('#a9c6ff', 0.9);
    rim.position.copy(RIM);
    this.scene.add(new HemisphereLight('#dfe8ff', '#5a5470', 1.4), rim);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.#sun.shadow.radius = 2.5;
    this.scene.add(this.#sun, this.#sun.target);

    this.controls = new OrbitControls(this.camera, this.canvas);
    this.controls.addEventListener('change', () => {
      this.#stayAboveFloors();
      this.#stale = true;
    });
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(this.canvas);
    signal.addEventListener('abort', () => {
      observer.disconnect();
      this.controls.dispose();
      renderer.dispose();
      renderer.forceContextLoss();
    });
  }

  frame({ center: { x, y, z = 0 }, width, height, from = USUAL_VIEW }: Framing): void {
    const { camera, controls, center } = this;
    const size = Math.max(width, height);
    this.floors = [];
    this.size = size;
    this.#framedAspect = width / height;
    center.set(x, y, z);
    const distance = height / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    camera.position.copy(from).setLength(distance).add(center);
    Object.assign(camera, { near: size / 50, far: size * 200 });
    Object.assign(controls, { minDistance: size / 20, maxDistance: size * 50 });
    controls.target.copy(center);
    controls.update();

    const { position, target, shadow } = this.#sun;
    position.copy(center).addScaledVector(SUN, 3 * size);
    target.position.copy(center);
    const reach = 1.2 * size;
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 6 * size });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (3 * reach) / SHADOW_PIXELS;
    this.#resize();
  }

  /** Takes the camera and the sun a share of the way to looking at a point. */
  follow(point: Vector3Like, share: number): void {
    const shift = new Vector3().copy(point).sub(this.controls.target).multiplyScalar(share);
    for (const each of [this.camera.position, this.controls.target, this.#sun.position, this.#sun.target.position])
      each.add(shift);
    this.#stayAboveFloors();
    if (shift.length() > 1e-4 * this.size) this.touch();
  }

  /** Says that something in the scene has moved. */
  touch(): void {
    this.#stale = true;
    this.#renderer.shadowMap.needsUpdate = true;
  }

  /** Draws only if there is something new to see. */
  render(): void {
    if (this.#stale) this.#renderer.render(this.scene, this.camera);
    this.#stale = false;
  }

  #stayAboveFloors(): void {
    const { camera, controls } = this;
    for (const floorUnder of this.floors) {
      const floor = floorUnder(camera.position);
      // Nearer than this, the camera's near plane would cut into the floor.
      const depth = 2 * camera.near - floor.distanceToPoint(camera.position);
      if (depth <= 0) continue;
      // It slides along the floor at the distance that it had, so that pushing on does not zoom.
      const distance = controls.getDistance();
      camera.position.addScaledVector(floor.normal, depth);
      const height = floor.distanceToPoint(camera.position) - floor.distanceToPoint(controls.target);
      const outward = camera.position.clone().sub(controls.target).projectOnPlane(floor.normal);
      if (Math.abs(height) < distance) {
        camera.position.sub(outward).add(outward.setLength(Math.sqrt(distance ** 2 - height ** 2)));
      }
      camera.lookAt(controls.target);
    }
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.zoom = Math.min(1, this.camera.aspect / this.#framedAspect);
    this.camera.updateProjectionMatrix();
    this.touch();
    this.render();
  }
}
