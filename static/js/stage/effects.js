// Draws what goes over the figures. Each effect is a function of its `age` in milliseconds, or of the `share` of its
// life that has passed, so any frame can be drawn without those before it.

import { KEYLINE } from "./puppet.js";
import { EASES } from "./scene.js";
import { FLOOR, clamp, mix, step } from "./skeleton.js";
import { CORNER_COLOURS, scatter } from "./venue.js";

const [FLASH, LIGHT, GUARD] = ["#ffd964", "#f8f1e1", "#9cc4ff"];
const LABELS = {
  clean: { size: 25, ink: FLASH },
  partial: { size: 18, ink: LIGHT },
  healing: { size: 22, ink: "#58d68d" },
  guard: { size: 14, ink: GUARD },
  miss: { size: 14, ink: "#aeaab2" },
};

const arriving = (age, ms = 130) => EASES.slowing(clamp(age / ms, 0, 1));
const leaving = ({ age, ms }) => clamp((ms - age) / 140, 0, 1);
const font = (size) => `${size}px Anton, Impact, sans-serif`;

// Writes in capitals about a point, and keeps the words inside the picture.
function write(pen, view, text, [x, y], size, ink, room = view.right - view.left - 12) {
  const words = String(text).toLocaleUpperCase();
  pen.font = font(size);
  const width = Math.min(pen.measureText(words).width, room);
  const at = [clamp(x, view.left + width / 2 + 4, view.right - width / 2 - 4), Math.max(y, view.top + size * 0.6)];
  Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: size / 5 });
  Object.assign(pen, { strokeStyle: KEYLINE, fillStyle: ink });
  pen.strokeText(words, at[0], at[1] + size * 0.43, room);
  pen.fillText(words, at[0], at[1] + size * 0.43, room);
}

function disc(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
  pen.fill();
}

function star(pen, at, radius, turn) {
  pen.beginPath();
  for (let point = 0; point < 16; point += 1) {
    pen.lineTo(...step(at, turn + (point * Math.PI) / 8, radius * (point % 2 ? 0.4 : 0.7 + 0.4 * scatter(point))));
  }
  pen.fill();
}

// Draws a slanted band along the foot of the picture, as a broadcast would.
function band(pen, view, text, seat, age) {
  pen.font = font(14);
  const room = view.right - view.left - 36;
  const half = (Math.min(pen.measureText(text.toLocaleUpperCase()).width, room) / 2 + 11) * arriving(age, 200);
  const y = view.foot - 15;
  pen.fillStyle = CORNER_COLOURS[seat] ?? "#34343f";
  pen.fill(new Path2D(`M${view.middle - half + 3} ${y - 11}h${2 * half}l-6 22h${-2 * half}z`));
  if (age < 120) return;
  Object.assign(pen, { fillStyle: "#fff", textAlign: "center" });
  pen.fillText(text.toLocaleUpperCase(), view.middle, y + 6, room);
}

export const EFFECTS = {
  burst(pen, { at, force, share }) {
    const radius = (7 + 13 * force) * (share < 0.35 ? 0.8 + share * 0.6 : (1 - share) / 0.65);
    pen.fillStyle = FLASH;
    star(pen, at, radius, 0.3);
    pen.fillStyle = "#fff";
    star(pen, at, radius * 0.5, 0.5);
  },

  spray(pen, { at, force, side, share, isCut }) {
    for (let drop = 0; drop < 9 * force; drop += 1) {
      const reach = (14 + 30 * scatter(drop + 5)) * force * EASES.slowing(share);
      const [x, y] = step([0, 0], -1.2 + 1.5 * scatter(drop), reach);
      pen.fillStyle = isCut && drop % 2 ? "#e5303c" : "#dfe9ff";
      disc(pen, [at[0] + side * x, at[1] + y + 14 * share ** 2], 1.5 * (1 - share));
    }
  },

  parry(pen, { at, side, share }) {
    Object.assign(pen, { strokeStyle: GUARD, lineCap: "round", globalAlpha: 1 - share ** 2 });
    const facing = side > 0 ? Math.PI : 0;
    [13, 19].forEach((radius, index) => {
      pen.lineWidth = 3 - index;
      pen.beginPath();
      pen.arc(at[0] + side * 12, at[1], radius + 5 * share, facing - 0.95, facing + 0.95);
      pen.stroke();
    });
  },

  // The streak is where the limb really was a moment ago.
  trail(pen, { seat, joint, start, age, until, share }, view, scene) {
    const end = Math.min(age, until);
    const begin = until * share ** 2;
    const spot = (part) => scene.frameAt(start + mix(begin, end, part / 6)).fighters[seat].joints[joint];
    Object.assign(pen, { strokeStyle: FLASH, lineCap: "round", globalAlpha: 0.75 * (1 - share) });
    for (let part = 0; part < 6 && begin < end && age > until / 2; part += 1) {
      pen.lineWidth = 0.6 + part * 0.8;
      pen.stroke(new Path2D(`M${spot(part)}L${spot(part + 1)}`));
    }
  },

  dust(pen, { x, force, share }) {
    Object.assign(pen, { fillStyle: "#cfd3e0", globalAlpha: 0.45 * (1 - share) });
    for (let puff = -4; puff <= 4; puff += 1) {
      const spread = EASES.slowing(share) * force;
      disc(pen, [x + puff * (5 + 7 * spread), FLOOR - 2 - 9 * spread * scatter(puff)], 2 + 5 * spread);
    }
  },

  strain(pen, { at, share }) {
    Object.assign(pen, { strokeStyle: FLASH, lineWidth: 2, lineCap: "round", globalAlpha: 1 - share ** 3 });
    for (const angle of [-2.3, -1.6, -0.9]) {
      pen.stroke(new Path2D(`M${step(at, angle, 13 + 5 * share)}L${step(at, angle, 20 + 7 * share)}`));
    }
  },

  towel(pen, effect) {
    const flight = clamp(effect.age / 750, 0, 1);
    const y = mix(40, FLOOR + 1, flight) - 230 * flight * (1 - flight);
    pen.translate(mix(-150, -4, flight) * effect.side, y);
    pen.rotate((1 - flight) * 7 * effect.side);
    pen.scale(1, flight < 1 ? 1 : 0.45);
    const flap = 6 * Math.sin(flight * 16);
    const cloth = new Path2D(`M-14 -7q7 ${flap} 14 0t14 0v13q-7 ${flap} -14 0t-14 0z`);
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: KEYLINE, lineWidth: 1.8, globalAlpha: leaving(effect) });
    pen.stroke(cloth);
    pen.fill(cloth);
  },

  bell(pen, effect, view) {
    pen.translate(view.middle, view.foot - 32);
    pen.rotate(Math.sin(effect.age / 45) * 0.35 * (1 - effect.share));
    const bell = new Path2D("M-12 20h24l-4 -5v-6a8 8 0 0 0 -16 0v6zM-3 22a3 3 0 0 0 6 0z");
    Object.assign(pen, { fillStyle: FLASH, strokeStyle: KEYLINE, lineWidth: 3, globalAlpha: leaving(effect) });
    pen.stroke(bell);
    pen.fill(bell);
  },

  label(pen, effect, view) {
    const { size, ink } = LABELS[effect.style];
    const at = [effect.at[0], effect.at[1] - 9 * EASES.slowing(effect.share)];
    pen.globalAlpha = leaving(effect);
    write(pen, view, effect.text, at, size * mix(1.5, 1, arriving(effect.age)), ink);
  },

  call(pen, effect, view) {
    pen.globalAlpha = leaving(effect);
    const x = view.middle + ([-45, 45][effect.seat] ?? 0);
    const ink = effect.isGood ? FLASH : LIGHT;
    write(pen, view, effect.text, [x, view.foot - 14], 16 * mix(1.4, 1, arriving(effect.age)), ink);
  },

  headline(pen, effect, view) {
    pen.globalAlpha = leaving(effect);
    const at = [view.middle, view.foot - 20];
    write(pen, view, effect.text, at, 28 * mix(1.5, 1, arriving(effect.age)), FLASH);
  },

  count: (pen, { text, x, age }, view) => write(pen, view, text, [x * 1.4, 22], mix(44, 36, arriving(age)), FLASH),

  nameplate(pen, effect, view) {
    pen.globalAlpha = leaving(effect);
    band(pen, view, effect.text, effect.seat, effect.age);
  },

  verdict: (pen, { text, seat, age }, view) => band(pen, view, text, seat, age),

  scorecard(pen, effect, view) {
    const [red, blue] = effect.scores;
    const x = view.middle + (effect.index - (effect.of - 1) / 2) * 66;
    const y = view.foot - mix(24, 42, arriving(effect.age, 200));
    pen.globalAlpha = Math.min(arriving(effect.age), leaving(effect));
    pen.fillStyle = red === blue ? "#4a4a58" : CORNER_COLOURS[Number(blue > red)];
    pen.beginPath();
    pen.roundRect(x - 31, y, 62, 39, 3);
    pen.fill();
    Object.assign(pen, { fillStyle: "#fff", textAlign: "center", font: font(10) });
    pen.fillText(effect.judge.toLocaleUpperCase(), x, y + 13, 56);
    pen.font = font(20);
    pen.fillText(`${red}–${blue}`, x, y + 34, 56);
  },
};

// Camera flashes in the crowd, which are small and far apart so that nothing strobes.
export function drawBulbs(pen, { age, start }, view) {
  pen.fillStyle = "#fff";
  for (let bulb = 0; bulb < 12; bulb += 1) {
    const glow = 1 - Math.abs(age - 60 - bulb * 70) / 90;
    const at = [mix(view.left, view.right, scatter(bulb + start)), mix(view.top, 60, scatter(bulb * 7 + start))];
    if (glow > 0) star(pen, at, 4.5 * glow, 0);
  }
}
