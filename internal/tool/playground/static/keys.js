// The keyboard. Most keys press the button that names them.

import { camera } from "./camera.js";
import { findUnits } from "./frame.js";
import { cancelGesture } from "./pointer.js";
import { select } from "./selection.js";

const panPixels = 60;
const arrows = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const zooms = { "+": 1.25, "=": 1.25, "-": 0.8 };

// actionOf leaves to the browser the keys that mean something to the control or the popover in use.
function actionOf(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key.replace("Backspace", "Delete");
  if (event.altKey || event.target.matches("input[type=number], select")) return;
  if (event.ctrlKey || event.metaKey) return key === "a" && (() => select(findUnits(() => true)));
  if (key === "Escape" && (document.querySelector(":popover-open") || cancelGesture())) return;
  if (key === " " && event.target.matches("button, summary, [type=checkbox]")) return;
  if (key in arrows) return !event.target.matches("input") && (() => camera.pan(...arrows[key].map((n) => n * panPixels)));
  if (key in zooms) return () => camera.zoom(zooms[key], [camera.width / 2, camera.height / 2]);
  const button = [...document.querySelectorAll("[data-key]")].find((button) => button.dataset.key === key);
  return button && (() => button.click());
}

addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (action) {
    event.preventDefault();
    action();
  }
});

// A control that the pointer has used gives the keys back.
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button, summary, [type=checkbox]")?.blur());
