// What the page knows of the world, from the frames that frame.go and canvas.go write.

// The values of crowd.Part, the names of crowd.State, and where a unit's values are.
export const Part = { mesh: 1, walls: 4, routes: 16, field: 32, sight: 64, aims: 128, slots: 256, velocities: 1024 };
export const states = ["idle", "moving", "arrived", "blocked", "holding"];
export const Unit = { number: 0, x: 1, y: 2, lastX: 3, lastY: 4, radius: 5, facing: 6, team: 7, state: 8, flying: 9, size: 10 };

// Beside these, each sheet is here under its name. grounds counts the changes to the ground.
export const world = { header: null, level: null, works: [], grounds: 0, steppedAt: 0 };

export function absorb(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  let offset = 4 + length;
  for (const { name, values } of header.sheets) {
    world[name] = new Float32Array(buffer, offset, values);
    offset += 4 * values;
  }
  if (header.tick !== world.header?.tick) world.steppedAt = performance.now();
  if (header.works) world.grounds++;
  world.header = header;
  world.level = header.level ?? world.level;
  world.works = header.works ?? world.works;
  return header;
}

// eachShape visits the shapes of one part, each as the range of the sheet that holds its values.
export function eachShape(sheet, part, visit) {
  for (let i = 0; i < sheet.length; i += 2 + sheet[i + 1]) {
    if (sheet[i] === part) visit(i + 2, i + 2 + sheet[i + 1]);
  }
}

// findUnits returns where the units that pass a test start in world.units.
export function findUnits(test) {
  const found = [];
  for (let at = 0; at < world.units.length; at += Unit.size) {
    if (test(at)) found.push(at);
  }
  return found;
}

export const positionOf = (at) => [world.units[at + Unit.x], world.units[at + Unit.y]];
export const numberOf = (at) => world.units[at + Unit.number];
