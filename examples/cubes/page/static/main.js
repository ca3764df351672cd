// Fetches a frame for each one that the screen shows, and sends the player's input.
import { Arena } from "./arena.js";
import { showPanels, showBanner } from "./panels.js";

const get = async (path) => (await fetch(path)).json();
const post = (path, body) => fetch(path, { method: "POST", body });

const canvas = document.getElementById("arena");
const button = document.getElementById("big");
const scenery = await get("scenery");
const arena = new Arena(canvas, scenery);
let pointer = null;

button.onclick = () => post("big");
canvas.onclick = (event) => post("barricade", `[${arena.toWorld(event).map((n) => n.toFixed(3))}]`);
canvas.onpointermove = (event) => (pointer = arena.toWorld(event));
canvas.onpointerleave = () => (pointer = null);
addEventListener("keydown", (event) => {
  if (event.code === "Space") {
    event.preventDefault();
    button.click();
  }
});

for (;;) {
  const next = get("frame").catch(() => null);
  const [frame] = await Promise.all([next, new Promise(requestAnimationFrame)]);
  if (!frame) {
    showBanner("The game has closed.");
    break;
  }
  arena.draw(frame, pointer);
  showPanels(frame, scenery);
}
