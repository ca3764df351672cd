// Which units are selected, and what lies under a point.

import { camera } from "./camera.js";
import { findUnits, numberOf, positionOf, Unit, world } from "./frame.js";
import { isLink } from "./ground.js";

// selected holds units' numbers. It is replaced, and never changed.
export let selected = new Set();

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// select takes units as findUnits returns them.
export const select = (units, add = false) => selectNumbers([...add ? selected : [], ...units.map(numberOf)]);

export function selectNumbers(numbers) {
  selected = new Set(numbers);
}

// selectedUnits leaves out those that are not on the map at this tick.
export const selectedUnits = () => findUnits((at) => selected.has(numberOf(at)));

export function middleOf(units) {
  return [Unit.x, Unit.y].map((axis) => units.reduce((sum, at) => sum + world.units[at + axis], 0) / (units.length || 1));
}

export function unitsIn([x0, y0], [x1, y1]) {
  return findUnits((at) => {
    const [x, y] = positionOf(at), radius = world.units[at + Unit.radius];
    return Math.abs(2 * x - x0 - x1) <= Math.abs(x1 - x0) + 2 * radius && Math.abs(2 * y - y0 - y1) <= Math.abs(y1 - y0) + 2 * radius;
  });
}

export const teamOf = (unit) => findUnits((at) => world.units[at + Unit.team] === world.units[unit + Unit.team]);

// unitAt returns the nearest unit within some pixels, if any.
export function unitAt(point, pixels) {
  const gap = (at) => distance(positionOf(at), point) - world.units[at + Unit.radius];
  return findUnits((at) => gap(at) <= pixels / camera.scale).sort((a, b) => gap(a) - gap(b))[0];
}

// workAt returns the link, or else the building, or else the paint, that is uppermost at a point.
export function workAt(point) {
  const under = world.works.filter((work) => isLink(work) ? isNear(work.points, point) : encloses(work.points, point));
  return under.findLast(isLink) ?? under.findLast((work) => work.kind === 0) ?? under.at(-1);
}

function isNear([a, b], point) {
  const along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / (distance(a, b) ** 2 || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(point, [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])]) * camera.scale < 10;
}

function encloses(ring, [x, y]) {
  return ring.filter(([x0, y0], i) => {
    const [x1, y1] = ring.at(i - 1);
    return y0 > y !== y1 > y && x < x0 + (y - y0) * (x1 - x0) / (y1 - y0);
  }).length % 2 === 1;
}
