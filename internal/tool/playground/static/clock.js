// The bar of time, the figures, and saving.

import { Unit, world } from "./frame.js";
import { refuse, tell } from "./panels.js";
import { send } from "./socket.js";

const [pause, back, step, time, tick, speed, count, stepTime, hash, save] =
  ["pause", "back", "step", "time", "tick", "speed", "count", "stepTime", "hash", "save"].map((id) => document.getElementById(id));

// While the slider is held, frames do not move it.
let held = false;

export function showClock() {
  const { header, units } = world, seeking = header.goal >= 0;
  pause.textContent = header.paused ? "Play" : "Pause";
  if (!held) Object.assign(time, { max: header.end, value: seeking ? header.goal : header.tick });
  tick.textContent = `tick ${header.tick}${seeking ? "…" : ""}`;
  if (document.activeElement !== speed) speed.value = header.speed;
  count.textContent = `${(units.length / Unit.size).toLocaleString("en")} units`;
  stepTime.textContent = `step ${header.stepTime.toFixed(2)} ms`;
  hash.textContent = header.hash;
}

async function download() {
  const response = await fetch("scene", { method: "POST" });
  if (!response.ok) throw new Error((await response.text()).trim());
  const name = `${world.level.title.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}-scene.json`;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
  tell(`Saved. “navviz sim ${name}” ends with the hash shown above.`);
}

pause.onclick = () => send({ paused: !world.header?.paused });
back.onclick = () => send({ step: -1 });
step.onclick = () => send({ step: 1 });
time.onpointerdown = () => held = true;
time.onpointerup = time.onpointercancel = () => held = false;
time.oninput = () => send({ seek: time.valueAsNumber });
speed.onchange = () => {
  send({ speed: Number(speed.value) });
  speed.blur();
};
save.onclick = () => download().catch((error) => refuse(`the scene was not saved: ${error.message}`));
