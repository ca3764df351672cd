// Which part of the world the canvases show. Y points down, as in navviz's pictures.

import { world } from "./frame.js";

const map = document.getElementById("map");
const leastScale = 0.005, mostScale = 4000, mostCoordinate = 16383;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const camera = {
  // x and y are the point in the middle, and scale is in pixels a unit.
  x: 0, y: 0, scale: 1, width: map.clientWidth, height: map.clientHeight,
  // fitted keeps the whole level in view until the user moves.
  fitted: true,

  toWorld([x, y]) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  },

  corners() {
    return [[0, 0], [this.width, this.height]].map((pixel) => this.toWorld(pixel).map((n) => clamp(n, -mostCoordinate, mostCoordinate)));
  },

  fit() {
    if (!world.level) return;
    const [[left, top], [right, bottom]] = world.level.bounds, margin = 24, roomForOptions = 60;
    const scale = Math.min((this.width - margin) / (right - left || 1), (this.height - margin - roomForOptions) / (bottom - top || 1));
    this.scale = clamp(scale, leastScale, mostScale);
    [this.x, this.y, this.fitted] = [(left + right) / 2, (top + bottom + roomForOptions / this.scale) / 2, true];
  },

  pan(dx, dy) {
    this.x = clamp(this.x - dx / this.scale, -mostCoordinate, mostCoordinate);
    this.y = clamp(this.y - dy / this.scale, -mostCoordinate, mostCoordinate);
    this.fitted = false;
  },

  // zoom keeps what is under a pixel there.
  zoom(factor, pixel) {
    const before = this.toWorld(pixel);
    this.scale = clamp(this.scale * factor, leastScale, mostScale);
    const after = this.toWorld(pixel);
    this.pan((after[0] - before[0]) * this.scale, (after[1] - before[1]) * this.scale);
  },

  // begin clears a canvas, and returns a pen that draws on it in the world's coordinates.
  begin(canvas) {
    const density = Math.min(devicePixelRatio, 2), width = Math.round(this.width * density), height = Math.round(this.height * density);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d"), scale = this.scale * density;
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, width / 2 - this.x * scale, height / 2 - this.y * scale);
    return pen;
  },
};

new ResizeObserver(() => {
  [camera.width, camera.height] = [map.clientWidth, map.clientHeight];
  if (camera.fitted) camera.fit();
}).observe(map);
document.getElementById("fit").onclick = () => camera.fit();
