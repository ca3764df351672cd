// The choice of what is drawn.

import { Part } from "./frame.js";

export const layers = document.getElementById("layers").elements;

// wantedParts returns the chosen layers as a crowd.Part.
export const wantedParts = () => Object.entries(Part).reduce((parts, [name, part]) => layers[name]?.checked ? parts | part : parts, 0);
