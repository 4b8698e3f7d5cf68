// Draws what is behind the fighters: the crowd, the floor, and the ropes or the cage.

import { CORNER } from "./scene.js";
import { FLOOR } from "./skeleton.js";

export const CORNER_COLOURS = ["#d91f2d", "#1f66e0"];
const FAR = 900;
const FLOOR_EDGE = 84;
const LAMPS = -96;
const POST = CORNER + 24;
const FLOORS = { ring: "#55607a", cage: "#5c5c68", dojo: "#5d6b48", sandpit: "#8a7048" };

// Gives the same scatter every time, from 0 to 1, so that a frame depends on nothing but its time.
export function scatter(number) {
  const wave = Math.sin(number * 127.1) * 43758.5453;
  return wave - Math.floor(wave);
}

// The crowd has over a thousand shapes, so it is drawn once. A little blur only puts it in the distance.
const STANDS = { left: -640, top: -72, width: 1280, height: 160, sharpness: 2 };
const crowd = new OffscreenCanvas(STANDS.width * STANDS.sharpness, STANDS.height * STANDS.sharpness);
drawCrowd(crowd.getContext("2d"));

function drawCrowd(pen) {
  pen.scale(STANDS.sharpness, STANDS.sharpness);
  pen.translate(-STANDS.left, -STANDS.top);
  [-62, -42, -22, -2, 18, 40, 62].forEach((y, row, rows) => {
    const [size, light] = [3.4 + row * 0.3, 6 + (6 * (row + 1)) / rows.length];
    for (let place = -50; place <= 50; place += 1) {
      const [x, top] = [(place + scatter(place + row * 9) * 0.5) * size * 3.7, y + scatter(place * 3 + row) * 6];
      pen.fillStyle = `hsl(240 20% ${light}%)`;
      pen.beginPath();
      pen.roundRect(x - size * 1.7, top + size * 0.9, size * 3.4, 28, size * 1.4);
      pen.fill();
      pen.fillStyle = `hsl(240 16% ${light + 4}%)`;
      pen.beginPath();
      pen.arc(x, top, size, 0, 2 * Math.PI);
      pen.fill();
    }
  });
}

function drawRopes(pen) {
  pen.fillStyle = "#5b5b6b";
  for (const y of [30, 47, 64]) pen.fillRect(-POST, y, 2 * POST, 1.6);
  Object.assign(pen, { strokeStyle: "#5b5b6b", lineWidth: 1.8 });
  for (const side of [-1, 1]) {
    for (const y of [31, 48, 65]) pen.stroke(new Path2D(`M${side * POST} ${y}l${side * 150} ${y * 0.7 + 10}`));
  }
}

const MESH = new Path2D(Array.from({ length: 77 }, (_, wire) => `M${wire * 11 - 420} 0l84 84m0 -84l-84 84`).join(""));

function drawCage(pen) {
  Object.assign(pen, { strokeStyle: "#34343f", lineWidth: 0.6 });
  pen.stroke(MESH);
  pen.fillStyle = "#3f3f4c";
  pen.fillRect(-FAR, -3, 2 * FAR, 4);
}

// The lamps are too high to be seen, except in a tall picture.
function drawLamps(pen) {
  const beam = pen.createLinearGradient(0, LAMPS, 0, 0);
  beam.addColorStop(0, "rgb(255 244 214 / 16%)");
  beam.addColorStop(1, "rgb(255 244 214 / 0%)");
  pen.fillStyle = "#23232b";
  pen.fillRect(-FAR, LAMPS - 8, 2 * FAR, 3);
  for (const x of [-90, -30, 30, 90]) {
    pen.fillStyle = beam;
    pen.fill(new Path2D(`M${x - 6} ${LAMPS}h12L${x * 0.8 + 26} 0h-52z`));
    pen.fillStyle = "#fff4d6";
    pen.fill(new Path2D(`M${x - 6} ${LAMPS}a6 5.5 0 0 1 12 0z`));
  }
}

export function drawVenue(pen, venue) {
  pen.fillStyle = "#0b0b10";
  pen.fillRect(-FAR, -FAR, 2 * FAR, 2 * FAR);
  pen.drawImage(crowd, STANDS.left, STANDS.top, STANDS.width, STANDS.height);
  drawLamps(pen);
  const floor = pen.createRadialGradient(0, FLOOR, 20, 0, FLOOR, 260);
  floor.addColorStop(0, FLOORS[venue]);
  floor.addColorStop(1, "#15151c");
  pen.fillStyle = floor;
  pen.fillRect(-FAR, FLOOR_EDGE, 2 * FAR, FAR);
  if (venue === "cage") drawCage(pen);
  else if (venue !== "dojo") drawRopes(pen);
  const top = { cage: -4, dojo: 66 }[venue] ?? 22;
  CORNER_COLOURS.forEach((colour, seat) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect((seat ? POST : -POST) - 4.5, top, 9, FLOOR_EDGE + 3 - top, 3);
    pen.fill();
  });
}

export function drawStools(pen) {
  Object.assign(pen, { strokeStyle: "#b9a58a", lineWidth: 3, lineCap: "round" });
  for (const x of [-CORNER, CORNER]) pen.stroke(new Path2D(`M${x - 10} 80h20m-3 0l4 19m-18 -19l-4 19`));
}
