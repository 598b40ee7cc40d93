/** From degrees to radians. */
export const radians = (angle: number): number => (angle / 180) * Math.PI;

/** From radians to degrees. */
export const degrees = (angle: number): number => (angle / Math.PI) * 180;
