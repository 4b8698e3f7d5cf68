// Acts all that is not fighting: the walk-in, the bell, the corners, the count, and each way for a bout to end.

import { fall } from "./blows.js";
import { goTo } from "./holds.js";
import { CORNER, RANGE, SHOTS, sideOf } from "./scene.js";
import { ARM, FAR_ARM, HEAD, HIP, blended, mix, moved, reaching, turnedRound } from "./skeleton.js";

const SEATS = [0, 1];
const STRIDE = 30;
const BESIDE_THE_REFEREE = -51;
const forwardOf = (scene, seat) => scene.last.fighters[seat].joints[HIP][0] * sideOf(seat);
const numbered = (words, number) => words.replace("%(number)s", number);

// Walks these seats to a spot, facing the way that they go.
function walk(scene, seats, to, msPerStride, changes = {}) {
  const from = SEATS.map((seat) => forwardOf(scene, seat));
  const strides = Math.max(1, Math.round(Math.max(...seats.map((seat) => Math.abs(to - from[seat]))) / STRIDE));
  for (let stride = 1; stride <= strides; stride += 1) {
    const fighters = scene.last.fighters.map((pose, seat) => {
      if (!seats.includes(seat)) return pose;
      const next = scene.pose(stride % 2 ? "stride" : "other-stride", seat, mix(from[seat], to, stride / strides));
      return to < from[seat] ? turnedRound(next) : next;
    });
    scene.move(msPerStride, { fighters, ...changes }, "steady");
  }
}

// Returns a pose for the referee, who faces this seat from `forward` of the middle.
const referee = (scene, name, facing = 1, forward = 0) => ({ referee: scene.pose(name, 1 - facing, forward) });

export function walkIn(scene) {
  const offstage = SEATS.map((seat) => scene.pose("stand", seat, -CORNER - 70));
  scene.frames = [{ ...scene.restIn("standing"), time: scene.now, fighters: offstage, shot: SHOTS.wide }];
  scene.sound("crowd", 0.6);
  for (const seat of SEATS) {
    scene.show("nameplate", 1350, { text: scene.cast.fighters[seat].name, seat });
    walk(scene, [seat], -70, 175);
    scene.show("bulbs", 700);
    scene.move(220, { fighters: scene.last.fighters.with(seat, scene.pose("victory", seat, -66)) }, "slowing");
    scene.hold(380);
  }
  const touching = SEATS.map((seat) => reaching(scene.stance(seat), FAR_ARM, [-sideOf(seat) * 5, 32]));
  scene.move(380, { fighters: touching, shot: SHOTS.standing });
  scene.sound("block", 0.5);
  scene.hold(120);
  scene.place = "standing";
}

export function round(scene, { number }) {
  scene.show("headline", 950, { text: number ? numbered(scene.words.round, number) : scene.words.fight });
  scene.sound("bell");
  if (scene.place === "corners") {
    const fighters = SEATS.map((seat) => scene.pose("stand", seat, 12 - CORNER));
    scene.move(260, { fighters, officials: {}, stools: 0, shot: SHOTS.wide });
    walk(scene, SEATS, -RANGE - 12, 170);
  }
  scene.rest(360, "standing");
  scene.hold(300);
}

export function bell(scene, { last }) {
  for (let ring = 0; ring < (last ? 3 : 1); ring += 1) {
    scene.show("bell", 650);
    scene.sound("bell");
    scene.hold(last ? 170 : 120);
  }
  if (scene.place !== "standing") goTo(scene, "standing", 200);
  if (last) return scene.move(300, { fighters: SEATS.map((seat) => scene.pose("victory", seat, -RANGE - 6)) });
  walk(scene, SEATS, 14 - CORNER, 150, { shot: SHOTS.wide });
  scene.rest(260, "corners");
}

export function corner(scene, { seat, recovered }) {
  const role = seat ? "blue-second" : "red-second";
  const [x, y] = scene.last.fighters[seat].joints[HEAD];
  if (recovered > 0) scene.show("label", 900, { at: [x, y - 16], text: `+${recovered}`, style: "healing" });
  for (const lift of [-7, 5, -7]) {
    const second = reaching(scene.second(seat), FAR_ARM, [x + sideOf(seat) * 8, y + lift]);
    scene.move(120, { officials: { ...scene.last.officials, [role]: second } });
  }
}

export function doctor(scene, { seats }) {
  for (const seat of seats) {
    const shot = { ...SHOTS.standing, x: -sideOf(seat) * (CORNER - 34) };
    scene.show("call", 900, { text: scene.words.doctor });
    scene.move(300, { officials: { doctor: scene.second(seat) }, shot });
    const [x, y] = scene.last.fighters[seat].joints[HEAD];
    const looking = reaching(moved(scene.second(seat), -sideOf(seat) * 6), FAR_ARM, [x + sideOf(seat) * 6, y - 2]);
    scene.move(250, { officials: { doctor: looking } });
    scene.hold(300);
  }
}

export function breakThemUp(scene) {
  scene.show("headline", 700, { text: scene.words.break });
  scene.move(220, { officials: referee(scene, "count-down"), shot: SHOTS.standing });
  if (scene.top >= 0) scene.move(220, { fighters: SEATS.map((seat) => scene.pose("kneeling", seat)) });
  const apart = SEATS.map((seat) => scene.stance(seat, -RANGE - 24));
  scene.move(260, { fighters: apart, officials: referee(scene, "arms-wide") });
  scene.hold(140);
  scene.rest(260, "standing");
}

// Has the referee count over these seats. `poseAt` gives what one of them is doing at each number.
function countOver(scene, seats, last, poseAt) {
  const [over] = seats;
  const spot = seats.length > 1 ? 0 : -forwardOf(scene, over) - 62;
  const lying = scene.last.fighters;
  const waiting = lying.map((pose, seat) => (seats.includes(seat) ? pose : scene.stance(seat, -RANGE - 34)));
  const shot = seats.length > 1 ? SHOTS.wide : { ...SHOTS.standing, width: 245, x: -sideOf(over) * 20 };
  scene.move(220, { fighters: waiting, officials: referee(scene, "count-up", over, spot), shot });
  for (let number = 1; number <= last; number += 1) {
    const fighters = waiting.map((pose, seat) => (seats.includes(seat) ? poseAt(number, pose, seat) : pose));
    const halfWay = fighters.map((pose, seat) => blended(scene.last.fighters[seat], pose, 0.5));
    scene.move(85, { fighters: halfWay, officials: referee(scene, "count-down", over, spot) }, "steady");
    scene.show("count", 230, { text: number, x: forwardOf(scene, over) * sideOf(over) });
    scene.sound("count");
    scene.move(145, { fighters, officials: referee(scene, "count-up", over, spot) }, "steady");
  }
}

export function count(scene, { seat }) {
  const forward = forwardOf(scene, seat);
  const rising = [null, null, "sitting", "sitting", "kneeling", "kneeling", "bowed", "high-guard"];
  countOver(scene, [seat], 8, (number, lying) => {
    const name = rising[number - 1];
    return name ? scene.pose(name, seat, forward) : lying;
  });
  scene.floored.clear();
  scene.rest(280, "standing");
}

function wave(scene, role, seat, forward) {
  scene.sound("bell");
  for (const name of ["arms-crossed", "arms-wide", "arms-crossed", "arms-wide"]) {
    scene.move(170, { officials: { [role]: scene.pose(name, 1 - seat, forward) } });
  }
}

export function waveOff(scene, { seats: [seat] }) {
  if (scene.place === "corners") return wave(scene, "doctor", seat, CORNER - 60);
  const fighters = scene.last.fighters.with(1 - seat, scene.pose("victory", 1 - seat, -RANGE - 26));
  const shot = { ...SHOTS.tall, width: 245, x: -sideOf(seat) * 16 };
  scene.move(240, { fighters, officials: referee(scene, "arms-wide", seat), shot });
  wave(scene, "referee", seat, 0);
}

export function countOut(scene, { seats }) {
  const standing = seats.filter((seat) => !scene.floored.has(seat));
  if (standing.length) {
    const reeling = (pose, seat) => (standing.includes(seat) ? scene.pose("hit-head", seat, -RANGE - 8) : pose);
    scene.move(320, { fighters: scene.last.fighters.map(reeling) });
    scene.show("bulbs", 1200);
    scene.sound("crowd");
    fall(scene, standing, scene.stance(1 - standing[0]));
  }
  // They stir half-way through, and sink back.
  const stirring = (number, lying, seat) =>
    blended(lying, scene.pose("sitting", seat, forwardOf(scene, seat)), [0.3, 0.55, 0.6, 0.25][number - 5] ?? 0);
  countOver(scene, seats, 10, stirring);
  if (seats.length > 1) wave(scene, "referee", 1, 0);
  else waveOff(scene, { seats });
}

export function towel(scene, { seats: [seat] }) {
  if (scene.place !== "standing") goTo(scene, "standing");
  scene.show("towel", 1900, { side: sideOf(seat) });
  scene.hold(450);
  scene.move(350, { fighters: scene.last.fighters.with(seat, scene.pose("bowed", seat, -RANGE - 16)) });
  waveOff(scene, { seats: [seat] });
}

export function walkOut(scene, { seats: [seat] }) {
  if (scene.place !== "standing") goTo(scene, "standing");
  walk(scene, [seat], -CORNER - 90, 170, { shot: SHOTS.wide });
  scene.absent = seat;
}

// Brings the fighters to either side of the referee, who takes a wrist of each. One who was floored stays sitting.
function lineUp(scene) {
  const fighters = SEATS.map((seat) => {
    if (seat === scene.absent) return scene.pose("stand", seat, -1000);
    if (scene.floored.has(seat)) return scene.pose("sitting", seat, -RANGE - 30);
    return scene.pose("stand", seat, BESIDE_THE_REFEREE);
  });
  const frame = { ...scene.pair(0, ...fighters), officials: referee(scene, "attention"), shot: SHOTS.tall, stools: 0 };
  scene.move(420, frame);
}

export function scorecards(scene, { cards }) {
  lineUp(scene);
  const each = 850;
  cards.forEach((scores, index) => {
    const judge = numbered(scene.words.judge, index + 1);
    scene.show("scorecard", (cards.length - index) * each + 700, { judge, scores, index, of: cards.length });
    scene.sound("count");
    scene.hold(each);
  });
  scene.isLinedUp = true;
}

export function verdict(scene, { winner, text }) {
  if (scene.isLinedUp) scene.hold(420);
  else lineUp(scene);
  let official = scene.last.officials.referee;
  const fighters = scene.last.fighters.map((pose, seat) => {
    if (scene.floored.has(seat) || seat === scene.absent) return pose;
    if (winner !== null && seat !== winner) return scene.pose("bowed", seat, BESIDE_THE_REFEREE - 4);
    const raised = scene.pose("fist-raised", seat, BESIDE_THE_REFEREE);
    const [x, y] = raised.joints[FAR_ARM + 2];
    official = reaching(official, seat ? FAR_ARM : ARM, [x + sideOf(seat) * 2, y + 4]);
    return raised;
  });
  scene.move(280, { fighters, officials: { referee: official } }, "slowing");
  scene.show("verdict", Infinity, { text, seat: winner });
  scene.show("bulbs", 1100);
  scene.sound("crowd");
  scene.hold(1100);
}

export function flourish(scene, { seat, text }) {
  scene.show("call", 900, { text, seat, isGood: true });
  scene.sound("crowd", 0.5);
  scene.move(220, { fighters: scene.last.fighters.with(seat, scene.pose("flex", seat)) }, "slowing");
  scene.hold(200);
  scene.rest(200);
}
