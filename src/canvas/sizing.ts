/** A canvas's size on the page, and in pixels. */

/** The part of the canvas's box that is within its border and padding, in CSS pixels. */
export function contentOf(canvas: HTMLCanvasElement): { left: number; top: number; width: number; height: number } {
  const { clientLeft, clientTop, clientWidth, clientHeight } = canvas;
  const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(canvas);
  const paddings = [paddingLeft, paddingTop, paddingRight, paddingBottom];
  const [left, top, right, bottom] = paddings.map((length) => Number.parseFloat(length) || 0);
  const size = clientWidth > 0 ? { width: clientWidth - left - right, height: clientHeight - top - bottom } : canvas;
  return { left: clientLeft + left, top: clientTop + top, width: size.width, height: size.height };
}

/** Gives the canvas a pixel for each of the screen's, and returns how many that is to a CSS pixel. */
export function sharpen(canvas: HTMLCanvasElement): number {
  if (canvas.clientWidth === 0) return 1;
  const content = contentOf(canvas);
  const [width, height] = [content.width, content.height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) {
    // Where no style sets its size, a canvas is as large as its pixels are many. This keeps the size that it had.
    if (!canvas.style.contain) {
      canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
      if (getComputedStyle(canvas).aspectRatio.startsWith('auto')) {
        canvas.style.aspectRatio = `auto ${canvas.width} / ${canvas.height}`;
      }
      canvas.style.contain = 'size';
    }
    Object.assign(canvas, { width, height });
    // For browsers without contain-intrinsic-size.
    if (contentOf(canvas).width !== content.width) canvas.style.width = `${content.width}px`;
    if (contentOf(canvas).height !== content.height) canvas.style.height = `${content.height}px`;
  }
  return devicePixelRatio;
}
