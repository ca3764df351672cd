// Turns the mouse and fingers into moves of the camera and gestures for the tools.

import { camera } from "./camera.js";
import { world } from "./frame.js";
import { arrow, circle, fill, ink, polygon, polyline, stroke } from "./pen.js";
import { distance, selected } from "./selection.js";
import { frontOf, tool, tools } from "./tools.js";

const map = document.getElementById("map");

// A pointer that strays further than its slop, in pixels, drags.
const mouseSlop = 6, touchSlop = 12;
const againMilliseconds = 350, rippleMilliseconds = 400;

// pointers holds the pixel of each that is down. Without a gesture, they move the camera.
const pointers = new Map();
let gesture = null, last = null;

const pixelOf = (event) => [event.offsetX, event.offsetY];
const pointOf = (event) => camera.toWorld(pixelOf(event)).map((n) => Math.round(n * 1000) / 1000);

map.onpointerdown = (event) => {
  map.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  document.activeElement.blur();
  const chosen = event.button === 2 && tool.shape !== "front" ? tools.move : tool;
  const pans = pointers.size > 1 || event.button === 1 || chosen === tools.pan || !world.level;
  gesture = pans ? null : { tool: chosen, from: pointOf(event), to: pointOf(event), drag: false, touch: event.pointerType !== "mouse" };
};

map.onpointermove = (event) => {
  const before = pointers.get(event.pointerId), now = pixelOf(event);
  if (!before) return;
  pointers.set(event.pointerId, now);
  if (gesture) {
    gesture.drag = distance(gesture.from, pointOf(event)) * camera.scale > (gesture.touch ? touchSlop : mouseSlop);
    gesture.to = gesture.drag ? pointOf(event) : gesture.from;
  } else if (pointers.size === 1) {
    camera.pan(now[0] - before[0], now[1] - before[1]);
  } else {
    const other = [...pointers.values()].find((pixel) => pixel !== now);
    camera.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
    camera.zoom((distance(now, other) || 1) / (distance(before, other) || 1), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
  }
};

map.onpointerup = map.onpointercancel = (event) => {
  pointers.delete(event.pointerId);
  if (gesture && event.type === "pointerup") {
    const again = last && event.timeStamp - last.time < againMilliseconds && distance(last.to, gesture.to) * camera.scale < touchSlop;
    const before = selected;
    gesture.tool.use({ ...gesture, again, shift: event.shiftKey });
    last = { to: gesture.to, time: event.timeStamp, ripples: selected === before && !gesture.drag };
  }
  gesture = null;
};

map.oncontextmenu = (event) => event.preventDefault();

map.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
  camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pixelOf(event)); // a pinch on a touchpad comes with ctrlKey
}, { passive: false });

// cancelGesture reports whether there was one.
export function cancelGesture() {
  const was = gesture !== null;
  gesture = null;
  return was;
}

export function paintGesture(pen, now) {
  const age = last?.ripples ? (now - last.time) / rippleMilliseconds : 1;
  if (age < 1) {
    circle(pen, last.to, 16 * (1 - age) / camera.scale);
    stroke(pen, ink.white, 1.5);
  }
  if (!gesture?.drag) return;
  const { from, to, tool: { shape } } = gesture;
  pen.beginPath();
  if (shape === "box") {
    polygon(pen, [from, [to[0], from[1]], to, [from[0], to[1]]]);
    fill(pen, ink.white + "18");
  } else if (shape === "arrow") {
    arrow(pen, from, to, 12);
  } else if (shape === "front") {
    const { middle: [x, y], facing } = frontOf(gesture), length = 32 / camera.scale;
    polyline(pen, [from, to]);
    arrow(pen, [x, y], [x + length * Math.cos(facing), y + length * Math.sin(facing)], 10);
  }
  stroke(pen, ink.white, 1.5);
}
