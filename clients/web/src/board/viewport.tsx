import { type ComponentChildren, createContext, type Ref } from "preact";
import { useContext, useImperativeHandle, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../design/buttons";
import { useHotkey } from "../design/hotkeys";
import { type Box, type Camera, drawnTo, fitted, limited, type Point, panned, zoomed } from "./camera";
import { watchGestures } from "./gestures";
import { Spotlight } from "./spotlight";
import "./viewport.css";

export interface ViewportHandle {
  /** Pixels for each of the board's units, once a zoom has settled: for handles and labels of a steady size. */
  scale: number;
  toBoard(event: { clientX: number; clientY: number }): Point;
  /** In pixels from the viewport's corner, for HTML laid over it. */
  toScreen(point: Point): Point;
  /** Pans to a point if it is out of sight. */
  reveal(point: Point): void;
}

const ViewportContext = createContext<ViewportHandle | undefined>(undefined);

export function useViewport(): ViewportHandle {
  const viewport = useContext(ViewportContext);
  if (!viewport) throw new Error("useViewport needs a Viewport around it");
  return viewport;
}

const ShownContext = createContext<Box | undefined>(undefined);

/** The part of the board that is on the screen, once a pan or a zoom has settled. */
export const useShown = () => useContext(ShownContext);

interface Props {
  /** The whole board, in its own units, with y down. */
  bounds: Box;
  /** The part to open on when the whole would be drawn at less than `minScale`, as on a phone. */
  closeUp?: {
    box: Box;
    minScale: number;
    /** Stays well in view, even if the box does not fit. */
    home?: Point;
  };
  label: string;
  class?: string;
  /** For callers outside the viewport; its children have `useViewport`. */
  viewport?: Ref<ViewportHandle>;
  /** A click or tap that was not a pan, and that no child stopped. */
  onTap?(point: Point, event: MouseEvent): void;
  children: ComponentChildren;
}

const pan_slack = 0.3;
const settle_ms = 120;
const zoom_step = 1.4;
const reveal_margin_px = 40;

/**
 * An SVG to pan, zoom and pinch. A child takes a drag for itself by stopping its pointerdown, and gives it
 * up at a pointercancel, which it also gets when a second finger makes a pinch of it.
 */
export function Viewport(props: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const scene = useRef<SVGGElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [scale, setScale] = useState(1);
  const [shown, setShown] = useState<Box>();

  // The camera lives outside Preact, so that a pan redraws one attribute and no component.
  const controller = useMemo(() => {
    let camera: Camera = { x: 0, y: 0, scale: 1 };
    let screen = { width: 1, height: 1 };
    let touched = false;
    let settling = 0;
    const toScreen = (point: Point) => ({
      x: (point.x - camera.x) * camera.scale + screen.width / 2,
      y: (point.y - camera.y) * camera.scale + screen.height / 2,
    });
    const fromMiddle = (client: Point) => {
      const corner = svg.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
      return { x: client.x - corner.x - screen.width / 2, y: client.y - corner.y - screen.height / 2 };
    };
    const settle = () => {
      const [width, height] = [screen.width / camera.scale, screen.height / camera.scale];
      setScale(camera.scale);
      setShown({ x: camera.x - width / 2, y: camera.y - height / 2, width, height });
    };
    const aim = (next: Camera, byHand = true, slack = byHand ? pan_slack : 0) => {
      touched = byHand;
      camera = limited(next, latest.current.bounds, screen, slack);
      const origin = toScreen({ x: 0, y: 0 });
      scene.current?.setAttribute("transform", `translate(${origin.x} ${origin.y}) scale(${camera.scale})`);
      clearTimeout(settling);
      settling = setTimeout(settle, settle_ms);
    };
    const opening = () => {
      const { bounds, closeUp } = latest.current;
      const whole = fitted(bounds, screen);
      if (!closeUp || whole.scale >= closeUp.minScale) return whole;
      const close = fitted(closeUp.box, screen);
      const camera = { ...close, scale: Math.max(close.scale, closeUp.minScale) };
      return closeUp.home && close.scale < camera.scale ? drawnTo(camera, closeUp.home, screen) : camera;
    };
    return {
      toScreen,
      toBoard(event: { clientX: number; clientY: number }) {
        const offset = fromMiddle({ x: event.clientX, y: event.clientY });
        return { x: camera.x + offset.x / camera.scale, y: camera.y + offset.y / camera.scale };
      },
      reveal(point: Point) {
        const { x, y } = toScreen(point);
        const clearance = Math.min(x, y, screen.width - x, screen.height - y);
        const zoomedIn = camera.scale > fitted(latest.current.bounds, screen).scale * 1.01;
        if (clearance < (zoomedIn ? reveal_margin_px : 0))
          aim({ x: point.x, y: point.y, scale: camera.scale }, true, 0);
      },
      centre: (point: Point) => aim({ ...point, scale: camera.scale }, touched, 0),
      pan: (by: Point) => aim(panned(camera, by)),
      zoom: (factor: number, at?: Point) =>
        aim(zoomed(camera, factor, at ? fromMiddle(at) : { x: 0, y: 0 }, latest.current.bounds, screen)),
      fit: () => aim(fitted(latest.current.bounds, screen), Boolean(latest.current.closeUp)),
      resize() {
        const box = svg.current?.getBoundingClientRect();
        if (!box?.width || !box.height) return;
        screen = { width: box.width, height: box.height };
        const next = touched ? camera : opening();
        // A close-up is chosen once, or the view would jump to another whenever a panel changed its size.
        aim(next, touched || next.scale > fitted(latest.current.bounds, screen).scale, touched ? pan_slack : 0);
        settle();
      },
    };
  }, []);

  useLayoutEffect(() => {
    if (!svg.current) return;
    const stop = new AbortController();
    const observer = new ResizeObserver(controller.resize);
    controller.resize();
    observer.observe(svg.current);
    watchGestures(svg.current, controller, stop.signal);
    return () => {
      stop.abort();
      observer.disconnect();
    };
  }, [controller]);

  const viewport = useMemo<ViewportHandle>(
    () => ({ scale, toBoard: controller.toBoard, toScreen: controller.toScreen, reveal: controller.reveal }),
    [scale, controller],
  );
  useImperativeHandle(props.viewport ?? null, () => viewport, [viewport]);
  useHotkey(["+", "="], "Zoom in", () => controller.zoom(zoom_step));
  useHotkey("-", "Zoom out", () => controller.zoom(1 / zoom_step));
  useHotkey("0", "Show the whole map", controller.fit);

  return (
    <div class={`viewport ${props.class ?? ""}`}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list of units is the keyboard's way to the same orders */}
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be drawn in */}
      <svg
        ref={svg}
        role="group"
        aria-label={props.label}
        onClick={(event) => props.onTap?.(controller.toBoard(event), event)}
      >
        <g ref={scene} class="viewport-scene">
          <ViewportContext.Provider value={viewport}>
            <ShownContext.Provider value={shown}>{props.children}</ShownContext.Provider>
          </ViewportContext.Provider>
          <Spotlight scale={scale} reveal={controller.centre} />
        </g>
      </svg>
      <div class="viewport-zoom">
        <IconButton icon="plus" label="Zoom in" onClick={() => controller.zoom(zoom_step)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => controller.zoom(1 / zoom_step)} />
        <IconButton icon="fit" label="Show the whole map" onClick={controller.fit} />
      </div>
    </div>
  );
}
