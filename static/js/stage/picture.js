// Draws one moment of a scene on the canvas, at whatever size the page has given it.

import { EFFECTS, drawBulbs } from "./effects.js";
import { FLOOR, HIP, NECK } from "./skeleton.js";
import { drawStools, drawVenue } from "./venue.js";

const BELOW_THE_FLOOR = 7;
const LOWEST_CAPTION = FLOOR + 50;
// Officials stand behind the fighters.
const UPSTAGE = 4;

// Returns the edges of what a shot shows, the foot of its captions, and how many of the canvas's pixels make a unit.
function viewOf({ width, height }, shot) {
  const scale = Math.min(width / shot.width, height / shot.height);
  const bottom = FLOOR + BELOW_THE_FLOOR + (height / scale - shot.height) * 0.38;
  const half = width / scale / 2;
  const [top, foot] = [bottom - height / scale, Math.min(bottom, LOWEST_CAPTION)];
  return { scale, top, foot, middle: shot.x, left: shot.x - half, right: shot.x + half };
}

function drawShadow(pen, { joints }) {
  const xs = [NECK, HIP, 10, 13].map((joint) => joints[joint][0]);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  pen.fillStyle = "rgb(0 0 0 / 35%)";
  pen.beginPath();
  pen.ellipse((left + right) / 2, FLOOR + 1, (right - left) / 2 + 12, 3.4, 0, 0, 2 * Math.PI);
  pen.fill();
}

export function drawPicture(canvas, puppets, scene, frame, effects) {
  const pen = canvas.getContext("2d");
  const view = viewOf(canvas, frame.shot);
  const apart = (draw) => {
    pen.save();
    draw();
    pen.restore();
  };
  const ofKind = (kind) => effects.filter((effect) => effect.kind === kind);
  pen.setTransform(view.scale, 0, 0, view.scale, -view.left * view.scale, -view.top * view.scale);
  for (const { age, share, force } of ofKind("shake")) {
    const size = 3 * (force * (1 - share)) ** 2;
    pen.translate(Math.sin(age / 11) * size, Math.cos(age / 15) * size * 0.7);
  }

  drawVenue(pen, scene.cast.venue);
  for (const effect of ofKind("bulbs")) drawBulbs(pen, effect, view);
  for (const [role, pose] of Object.entries(frame.officials)) {
    apart(() => {
      pen.globalAlpha = pose.opacity ?? 1;
      pen.translate(0, -UPSTAGE);
      drawShadow(pen, pose);
      puppets[role].draw(pen, pose);
    });
  }
  apart(() => {
    pen.globalAlpha = frame.stools;
    drawStools(pen);
  });
  for (const pose of frame.fighters) drawShadow(pen, pose);
  for (const layer of layersOf(frame.stack)) {
    const seat = layer.startsWith("foe.") ? 1 - frame.lead : frame.lead;
    puppets[seat].drawPart(pen, layer.replace("foe.", ""), frame.fighters[seat]);
  }
  for (const effect of effects) apart(() => EFFECTS[effect.kind]?.(pen, effect, view, scene));
}

// A card may leave out a limb that its picture hides, but a figure that moves needs them all.
function layersOf(stack) {
  const parts = ["far_arm", "far_leg", "leg", "body", "arm"].flatMap((part) => [`foe.${part}`, part]);
  return [...parts.filter((part) => !stack.includes(part)), ...stack.filter((part) => parts.includes(part))];
}
