import type { Point } from '../layout/edges';
import type { Size } from '../layout/frame';
import type { Layout } from '../layout/layout';

/** The point of the picture at the screen's top left corner, and the magnification. */
export interface Camera extends Point {
  readonly scale: number;
}

const LEAST_SCALE = 0.25;
const MOST_SCALE = 4;

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

export const homeOf = ({ frame }: Layout): Camera => ({ x: frame.left, y: 0, scale: 1 });

/** Moves the picture by a distance on the screen. */
export const panned = ({ x, y, scale }: Camera, by: Point): Camera => ({
  x: x - by.x / scale,
  y: y - by.y / scale,
  scale,
});

/** Whatever is under the screen point `at` stays there. */
export function zoomed(camera: Camera, factor: number, at: Point): Camera {
  const scale = clamp(camera.scale * factor, LEAST_SCALE, MOST_SCALE);
  const shrinkage = 1 / camera.scale - 1 / scale;
  return { x: camera.x + at.x * shrinkage, y: camera.y + at.y * shrinkage, scale };
}

/** The picture cannot be lost: some of it always reaches the middle of the screen. */
export function confined({ x, y, scale }: Camera, { frame, height }: Layout, screen: Size): Camera {
  const half = { width: screen.width / scale / 2, height: screen.height / scale / 2 };
  return {
    x: clamp(x, frame.left - half.width, frame.left + frame.width - half.width),
    y: clamp(y, -half.height, Math.max(0, height - half.height)),
    scale,
  };
}

/** Puts a point half way down. Sideways it moves only when the screen is too narrow for the picture. */
export function centred(camera: Camera, point: Point, { frame }: Layout, screen: Size): Camera {
  const { scale } = camera;
  const middle = frame.width * scale > screen.width + 1 ? point.x : frame.left + frame.width / 2;
  return { x: middle - screen.width / scale / 2, y: point.y - screen.height / scale / 2, scale };
}

/** The least move up or down that brings a stretch of the picture into view. */
export function showing(camera: Camera, top: number, bottom: number, screen: Size): Camera {
  return { ...camera, y: clamp(camera.y, bottom - screen.height / camera.scale, top) };
}
