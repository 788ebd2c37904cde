export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** The board's point at the middle of the screen, and pixels for each of the board's units. */
export interface Camera extends Point {
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

const margin_px = 8;
const max_zoom = 8;

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function fitted(box: Box, screen: Size): Camera {
  const scale = Math.min((screen.width - 2 * margin_px) / box.width, (screen.height - 2 * margin_px) / box.height);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, scale: Math.max(scale, 0.001) };
}

function limitedScale(scale: number, bounds: Box, screen: Size): number {
  const whole = fitted(bounds, screen).scale;
  return clamp(scale, whole, Math.max(whole * max_zoom, fitted(bounds, { width: 4000, height: 4000 }).scale));
}

/** Keeps the board on the screen. Its edge may come in by `slack` of the screen, to clear what is laid over it. */
export function limited(camera: Camera, bounds: Box, screen: Size, slack: number): Camera {
  const scale = limitedScale(camera.scale, bounds, screen);
  const along = (value: number, start: number, length: number, pixels: number) => {
    const inset = Math.min((pixels / scale) * (0.5 - slack), length / 2);
    return clamp(value, start + inset, start + length - inset);
  };
  return {
    x: along(camera.x, bounds.x, bounds.width, screen.width),
    y: along(camera.y, bounds.y, bounds.height, screen.height),
    scale,
  };
}

/** Pans no more than it takes to have the point in the middle half of the screen. */
export function drawnTo({ x, y, scale }: Camera, point: Point, screen: Size): Camera {
  const [across, down] = [screen.width / scale / 4, screen.height / scale / 4];
  return { x: clamp(x, point.x - across, point.x + across), y: clamp(y, point.y - down, point.y + down), scale };
}

/** Zooms about `offset`, in pixels from the middle of the screen. */
export function zoomed(camera: Camera, factor: number, offset: Point, bounds: Box, screen: Size): Camera {
  const scale = limitedScale(camera.scale * factor, bounds, screen);
  const shift = 1 / camera.scale - 1 / scale;
  return { x: camera.x + offset.x * shift, y: camera.y + offset.y * shift, scale };
}

export function panned(camera: Camera, by: Point): Camera {
  return { x: camera.x - by.x / camera.scale, y: camera.y - by.y / camera.scale, scale: camera.scale };
}
