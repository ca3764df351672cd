// Paints what moves: the layers, the units, and the gesture in progress.

import { camera } from "./camera.js";
import { eachShape, findUnits, numberOf, Part, positionOf, world } from "./frame.js";
import { arrow, circle, fill, ink, polyline, stroke, trace } from "./pen.js";
import { paintGesture } from "./pointer.js";
import { paintUnits } from "./units.js";

const canvas = document.getElementById("map");

// Routes beyond these many are a blur, and slow to fill.
const mostRoutes = 300;

export function paintMap(now) {
  const pen = camera.begin(canvas);
  paintPlans(pen);
  paintUnits(pen, now);
  trace(pen, world.plans, Part.velocities, 64, () => stroke(pen, ink.white + "99", 1));
  if (world.header.unit) paintInspected(pen, world.header.unit);
  paintGesture(pen, now);
}

function paintPlans(pen) {
  const { plans, field } = world;
  trace(pen, world.sight, Part.sight, Infinity, () => fill(pen, ink.white + "22"));
  let routes = 0;
  trace(pen, plans, Part.routes, 1, () => {
    if (++routes > mostRoutes) return;
    fill(pen, ink.yellow + "14");
    stroke(pen, ink.yellow + "55", 1);
  });
  eachShape(field, Part.field, (i) => {
    pen.beginPath();
    arrow(pen, [field[i], field[i + 1]], [field[i + 2], field[i + 3]], 4);
    stroke(pen, ink.green, 1);
  });
  trace(pen, world.aims, Part.aims, 64, () => stroke(pen, ink.yellow + (world.header.unit ? "" : "30"), 1));
  eachShape(plans, Part.slots, (i) => {
    if (plans[i + 2] * camera.scale < 2) return;
    circle(pen, [plans[i], plans[i + 1]], plans[i + 2]);
    stroke(pen, ink.pink + "aa", 1);
  });
}

// paintInspected marks the goals of one unit's orders, and the unit that holds it up.
function paintInspected(pen, { number, goals = [], blocker }) {
  const find = (wanted) => findUnits((at) => numberOf(at) === wanted).map(positionOf);
  polyline(pen, goals);
  stroke(pen, ink.white + "55", 1);
  for (const [points, colour, pixels] of [[goals, ink.white, 5], [find(number), ink.white, 14], [find(blocker), ink.red, 10]]) {
    for (const point of points) {
      circle(pen, point, pixels / camera.scale);
      stroke(pen, colour, 2);
    }
  }
}
