// Each bot is named for something in the night sky, and has a figure of stars for a portrait.

import { svg } from "../widgets/assets/dom.js";

/** By level: the sky's colour, and the lines that join the stars. */
const FIGURES = [
  { sky: "#4f9a76", lines: ["-12,7 0,-3 12,-9"] },
  { sky: "#3d8f96", lines: ["-9,9 10,-11", "-9,9 13,-1", "-9,9 0,-14"] },
  { sky: "#3d7cb4", lines: ["0,-14 0,0 0,14", "-14,0 0,0 14,0"] },
  { sky: "#5c68b8", lines: ["-14,-6 -7,8 0,-2 7,8 14,-8"] },
  { sky: "#845aae", lines: ["-11,9 -13,-7 0,-13 13,-7 11,9 -11,9"] },
  { sky: "#a84f88", lines: ["9,-14 3,-5 -6,-2 -9,13 0,10 3,-5"] },
  { sky: "#b4543f", lines: ["0,-14 12,0 0,14 -12,0 0,-14", "-12,0 0,0 12,0"] },
  { sky: "#27324a", lines: ["-9,-13 -5,2 0,0 5,-2 8,-12", "-5,2 -8,14", "5,-2 10,12"] },
];

/** @param {number} level */
export function portrait(level) {
  const { sky, lines } = FIGURES[level - 1];
  const stars = [...new Set(lines.flatMap((line) => line.split(" ")))].map((star) => star.split(","));
  return svg(
    "svg",
    { class: "portrait", viewBox: "-24 -24 48 48", "aria-hidden": "true" },
    svg("circle", { r: 24, fill: sky }),
    ...lines.map((points) => svg("polyline", { points, fill: "none", stroke: "#fff9", "stroke-width": 1.2 })),
    ...stars.map(([cx, cy]) => svg("circle", { cx, cy, r: 2.3, fill: "#fff3c9" })),
  );
}
