/** The types that depend on the dimension. */
export interface Dimension {
  /** `{ x, y }` or `{ x, y, z }`. */
  readonly vector: { readonly x: number; readonly y: number };
  /** An angular velocity, torque or angular momentum: a number in 2D, a vector in 3D. */
  readonly spin: unknown;
  /** `{ angle? }` or `{ rotation? }`. */
  readonly turned: object;
  readonly inertia: unknown;
  readonly rotationLock: unknown;
  readonly positionLock: unknown;
  readonly shape: object;
  readonly body: object;
  // What is handed out goes by its entry's own name for it, or else users could not emit declarations that infer it.
  readonly bodyDefinition: object;
  readonly bounds: object;
  readonly character: object;
  readonly characterDefinition: object;
  readonly characterMove: object;
  readonly contact: object;
  readonly fluid: object;
  readonly frame: object;
  readonly hit: object;
  readonly joint: object;
  readonly jointData: object;
  readonly momentum: object;
  readonly options: object;
}
