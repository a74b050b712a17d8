// Drawing interdiction fields and beacons' signals. The server sends them only to who may know.

import { COLOURS } from "./painter.js";
import { squareOf } from "./positions.js";

const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
];

export function drawFields(painter, camera, squares) {
  for (const { x, y } of squares.map(squareOf)) {
    const outline = CORNERS.map(([right, down]) => camera.toScreen({ x: x + right, y: y + down }));
    painter.line(outline, { colour: COLOURS.pursuit, width: 7, alpha: 0.2 });
    painter.line(outline, { colour: COLOURS.pursuit, width: 1.5, dash: [5, 4] });
  }
}

/** @param {Schema["Beacon"][]} beacons */
export function drawSignals(painter, beacons, at) {
  painter.font(12, 600);
  for (const { quarry, location } of beacons) {
    const point = at(location);
    if (!point) continue;
    for (const radius of [14, 19])
      painter.ring(point, radius, { colour: COLOURS.preview, width: 1.5, dash: [2, 3] });
    const label = `Signal of ${quarry}`;
    const room = painter.place(label, point, 23, 0, [1, 2, -1]);
    if (room) painter.tag(label, room, COLOURS.preview);
  }
}
