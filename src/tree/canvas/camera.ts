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

/** Points and distances are in screen pixels, from the element's top left corner. */
interface Gestures {
  pan(by: Point): void;
  /** A drag has ended. */
  settle(): void;
  zoom(factor: number, at: Point): void;
  tap(target: EventTarget | null): void;
  /** The target is null once the pointer has left, or begun to drag. */
  hover(target: EventTarget | null, at: Point): void;
}

/** A press that moves less than this is a click. */
const DRAG_THRESHOLD = 4;
const ZOOM_PER_PIXEL = 0.0015;
const PIXELS_PER_LINE = 24;

/** A pinch on a trackpad arrives as a wheel event with Ctrl and small steps. */
const PINCH_GAIN = 4;

export const wheelDistance = ({ deltaX, deltaY, deltaMode }: WheelEvent): number =>
  (deltaY || deltaX) * (deltaMode === 0 ? 1 : PIXELS_PER_LINE);

export function pointIn(element: Element, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

export function listenForGestures(element: SVGSVGElement, gestures: Gestures): void {
  let press: { at: Point; isDrag: boolean } | undefined;
  const release = () => {
    if (press?.isDrag) gestures.settle();
    press = undefined;
    element.classList.remove('is-dragging');
  };

  element.addEventListener('pointerdown', (event) => {
    if (event.button === 0) press = { at: pointIn(element, event), isDrag: false };
  });
  element.addEventListener('pointermove', (event) => {
    const at = pointIn(element, event);
    if (event.buttons === 0) release();
    if (!press) return gestures.hover(event.target, at);
    const by = { x: at.x - press.at.x, y: at.y - press.at.y };
    if (!press.isDrag) {
      if (Math.hypot(by.x, by.y) < DRAG_THRESHOLD) return;
      element.setPointerCapture(event.pointerId);
      element.classList.add('is-dragging');
      gestures.hover(null, at);
    }
    press = { at, isDrag: true };
    gestures.pan(by);
  });
  element.addEventListener('pointerup', release);
  element.addEventListener('pointercancel', release);
  // After a drag the pointer was captured, so the click comes from the element itself and hits nothing.
  element.addEventListener('click', (event) => gestures.tap(event.target));
  element.addEventListener('pointerleave', (event) => gestures.hover(null, pointIn(element, event)));
  element.addEventListener('wheel', (event) => turnWheel(event, pointIn(element, event), gestures), {
    passive: false,
  });
}

function turnWheel(event: WheelEvent, at: Point, gestures: Gestures): void {
  event.preventDefault();
  gestures.hover(null, at);
  const distance = wheelDistance(event);
  if (event.shiftKey) gestures.pan({ x: 0, y: -distance });
  else if (event.deltaY === 0) gestures.pan({ x: -distance, y: 0 });
  else gestures.zoom(Math.exp(-distance * ZOOM_PER_PIXEL * (event.ctrlKey ? PINCH_GAIN : 1)), at);
}
