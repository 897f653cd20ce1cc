import type { Point } from '../layout/edges';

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
  element.addEventListener('wheel', (event) => onWheel(event, pointIn(element, event), gestures), {
    passive: false,
  });
}

function onWheel(event: WheelEvent, at: Point, gestures: Gestures): void {
  event.preventDefault();
  gestures.hover(null, at);
  const distance = wheelDistance(event);
  if (event.shiftKey) gestures.pan({ x: 0, y: -distance });
  else if (event.deltaY === 0) gestures.pan({ x: -distance, y: 0 });
  else gestures.zoom(Math.exp(-distance * ZOOM_PER_PIXEL * (event.ctrlKey ? PINCH_GAIN : 1)), at);
}
