import type { Film } from "@hilltop/games/drawing";
import { type PointerEvent, type RefObject, useEffect, useEffectEvent, useState } from "react";

const MOST_ZOOM = 16;
const WHEEL_STEP = 0.006;

interface Lens {
  zoom: number;
  /** The point of the drawing that is in the middle. */
  x: number;
  y: number;
}

/** Zooms by buttons and by a pinch or Ctrl with the wheel, and pans by dragging. The plain wheel is left to the page. */
export function useZoom(
  { width, height }: Pick<Film, "width" | "height">,
  svg: RefObject<SVGSVGElement | null>,
) {
  const [lens, setLens] = useState<Lens>({ zoom: 1, x: width / 2, y: height / 2 });
  const [fit, setFit] = useState(Number.POSITIVE_INFINITY);
  const pixelsPerUnit = fit * lens.zoom;
  const within = ({ zoom, x, y }: Lens): Lens => {
    const keep = (at: number, side: number) =>
      Math.max(side / zoom / 2, Math.min(side - side / zoom / 2, at));
    return { zoom, x: keep(x, width), y: keep(y, height) };
  };
  const zoomBy = (factor: number, about?: { x: number; y: number }): void =>
    setLens((now) => {
      // Rounding, or a pinch, may end a hair above 1, where a touch would still pan and not scroll the page.
      const zoom = factor < 1 && now.zoom * factor < 1.05 ? 1 : Math.min(MOST_ZOOM, now.zoom * factor);
      const [{ x, y }, share] = [about ?? now, now.zoom / zoom];
      return within({ zoom, x: x + (now.x - x) * share, y: y + (now.y - y) * share });
    });

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const about = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      svg.current?.getScreenCTM()?.inverse(),
    );
    zoomBy(Math.exp(-WHEEL_STEP * event.deltaY), about);
  });
  useEffect(() => {
    const element = svg.current as SVGSVGElement;
    const observer = new ResizeObserver(() =>
      setFit(Math.min(element.clientWidth / width, element.clientHeight / height)),
    );
    observer.observe(element);
    // React's own wheel listener is passive, and so couldn't keep the browser from zooming the page.
    const listener = (event: WheelEvent) => onWheel(event);
    element.addEventListener("wheel", listener, { passive: false });
    return () => {
      observer.disconnect();
      element.removeEventListener("wheel", listener);
    };
  }, [svg, width, height]);

  const [shownWidth, shownHeight] = [width / lens.zoom, height / lens.zoom];
  return {
    zoom: lens.zoom,
    zoomBy,
    pixelsPerUnit,
    viewBox: `${lens.x - shownWidth / 2} ${lens.y - shownHeight / 2} ${shownWidth} ${shownHeight}`,
    onPointerMove({ buttons, movementX, movementY }: PointerEvent): void {
      if (buttons === 1 && lens.zoom > 1)
        setLens((now) =>
          within({ ...now, x: now.x - movementX / pixelsPerUnit, y: now.y - movementY / pixelsPerUnit }),
        );
    },
  };
}
