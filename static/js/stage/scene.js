// A scene is a passage of a bout as a function of time: key frames to blend between, effects and sounds.
//
// The acts write one from start to finish, at its `now`. Red is seat 0 and stands on the left.

import { blended, clamp, grounded, mirrored, mix, moved, withHipAt } from "./skeleton.js";

export const EASES = {
  smooth: (t) => t * t * (3 - 2 * t),
  steady: (t) => t,
  // A blow or a fall gathers speed until it lands, and what it hits starts fast and slows.
  gathering: (t) => t ** 2.2,
  slowing: (t) => 1 - (1 - t) ** 3,
};
// The middle of the picture, and the least width and height that it must show.
export const SHOTS = {
  standing: { x: 0, width: 205, height: 122 },
  close: { x: 0, width: 175, height: 112 },
  ground: { x: 0, width: 165, height: 92 },
  tall: { x: 0, width: 215, height: 134 },
  wide: { x: 0, width: 310, height: 126 },
};
export const RANGE = 41;
export const CORNER = 122;
export const sideOf = (seat) => (seat ? -1 : 1);
export const onTop = (seat) => (seat ? "blue-on-top" : "red-on-top");
const bySeat = (seat, own, other) => (seat ? [other, own] : [own, other]);

export function blendedFrame(from, to, amount) {
  const officials = {};
  for (const role of Object.keys({ ...from.officials, ...to.officials })) {
    const [start, end] = [from.officials[role], to.officials[role]];
    const pose = blended(start ?? end, end ?? start, amount);
    officials[role] = { ...pose, opacity: mix(start ? (start.opacity ?? 1) : 0, end ? 1 : 0, amount) };
  }
  return {
    ...to,
    officials,
    fighters: to.fighters.map((pose, seat) => blended(from.fighters[seat], pose, amount)),
    shot: Object.fromEntries(Object.keys(to.shot).map((key) => [key, mix(from.shot[key], to.shot[key], amount)])),
    stools: mix(from.stools, to.stools, amount),
  };
}

export class Scene {
  now = 0;
  effects = [];
  sounds = [];
  floored = new Set();

  constructor(repertoire, cast, place) {
    Object.assign(this, { repertoire, cast, place, words: cast.words });
    this.frames = [{ time: 0, ...this.restIn(place) }];
  }

  get last() {
    return this.frames.at(-1);
  }

  // The seat on top, or -1 if they are on their feet.
  get top() {
    return [0, 1].findIndex((seat) => this.place === onTop(seat));
  }

  // Returns a pose that faces the way this seat does, with its hip `forward` of the middle of the ring.
  pose(name, seat, forward = -RANGE) {
    const pose = withHipAt(this.repertoire.poses[name].hero, forward);
    return seat ? mirrored(pose) : pose;
  }

  stance(seat, forward = -RANGE) {
    return this.pose(this.cast.fighters[seat].stance, seat, forward);
  }

  // Returns the part of a frame in which this seat and the other take two poses, with this seat's limbs in front.
  pair(seat, own, other, stack = this.repertoire.poses.jab.stack) {
    return { fighters: bySeat(seat, own, other), lead: seat, stack };
  }

  // The same for a pose of two figures, in the middle of the ring.
  tangle(name, seat, { reversed = false, centredAs = name } = {}) {
    const { hero, foe, stack } = this.repertoire.poses[name];
    const frame = this.repertoire.poses[centredAs];
    const xs = [...frame.hero.joints, ...frame.foe.joints].map(([x]) => x);
    const centred = grounded(hero, foe).map((pose) => moved(pose, -(Math.min(...xs) + Math.max(...xs)) / 2));
    return this.pair(seat, ...(Boolean(seat) === reversed ? centred : centred.map(mirrored)), stack);
  }

  // Returns the whole frame in which the fighters wait in a place.
  restIn(place) {
    const clear = { officials: {}, stools: 0 };
    if (place === "standing") {
      return { ...clear, ...this.pair(0, this.stance(0), this.stance(1)), shot: SHOTS.standing };
    }
    if (place === "clinch") return { ...clear, ...this.tangle("tie-up", 0), shot: SHOTS.close };
    if (place === "corners") {
      const seated = [0, 1].map((seat) => this.pose("on-the-stool", seat, -CORNER));
      const officials = { "red-second": this.second(0), "blue-second": this.second(1) };
      return { ...this.pair(0, ...seated), officials, stools: 1, shot: SHOTS.wide };
    }
    return { ...clear, ...this.tangle("ground", place === onTop(0) ? 0 : 1), shot: SHOTS.ground };
  }

  second(seat, name = "tending") {
    return this.pose(name, 1 - seat, CORNER - 54);
  }

  // Takes this long to reach a frame that differs from the last by `changes`.
  move(ms, changes, ease = "smooth") {
    this.now += ms;
    this.frames.push({ ...this.last, ...changes, time: this.now, ease });
  }

  hold(ms) {
    this.move(ms, {});
  }

  rest(ms, place = this.place) {
    this.place = place;
    this.move(ms, this.restIn(place));
  }

  // Starts one of the effects of effects.js. With Infinity it stays to the end, and is drawn whole by then.
  show(kind, ms, details = {}) {
    this.effects.push({ kind, start: this.now, ms, ...details });
  }

  sound(name, strength = 1) {
    this.sounds.push({ name, start: this.now, strength });
  }

  // Runs `write`, and then makes what it wrote take exactly this long.
  within(ms, write) {
    const [from, ...counts] = [this.now, this.frames.length, this.effects.length, this.sounds.length];
    write();
    const squeezed = (time) => from + ((time - from) * ms) / (this.now - from);
    for (const frame of this.frames.slice(counts[0])) frame.time = squeezed(frame.time);
    for (const each of [...this.effects.slice(counts[1]), ...this.sounds.slice(counts[2])]) {
      each.start = squeezed(each.start);
    }
    this.now = from + ms;
  }

  frameAt(time) {
    const index = this.frames.findIndex((frame) => frame.time > time);
    if (index < 0) return this.last;
    if (index === 0) return this.frames[0];
    const [from, to] = this.frames.slice(index - 1);
    return blendedFrame(from, to, EASES[to.ease](clamp((time - from.time) / (to.time - from.time), 0, 1)));
  }

  // Returns the effects that are showing, each with its age in milliseconds and as a share of its life.
  effectsAt(time) {
    return this.effects
      .filter(({ start, ms }) => start <= time && time < start + ms)
      .map((effect) => ({ ...effect, age: time - effect.start, share: (time - effect.start) / effect.ms }));
  }
}
