// Places, bends and blends poses. A pose is { joints, facing }, and is never changed once made.
//
// A joint is [x, y], with y running down to the floor at 100. They come in this order: head, neck and hip; shoulder,
// elbow and hand of the near arm and then of the far; knee, ankle and toe of the near leg and then of the far.

export const FLOOR = 100;
export const [HEAD, NECK, HIP] = [0, 1, 2];
export const [ARM, FAR_ARM, LEG, FAR_LEG] = [3, 6, 9, 12];
const PARENTS = [NECK, HIP, null, NECK, 3, 4, NECK, 6, 7, HIP, 9, 10, HIP, 12, 13];
const OUTWARDS = [NECK, HEAD, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];
const UPPER_BODY = [HEAD, NECK, 3, 4, 5, 6, 7, 8];
const MOST_LIFT = 4;

// For each part that can land a blow: its joint, the joint that it swings about, all that swing with it, and how far
// its surface is beyond the joint.
export const WEAPONS = {
  hand: { tip: 5, pivot: 3, joints: [4, 5], padding: 4 },
  far_hand: { tip: 8, pivot: 6, joints: [7, 8], padding: 4 },
  elbow: { tip: 4, pivot: 3, joints: [4, 5], padding: 2 },
  knee: { tip: 9, pivot: HIP, joints: [9, 10, 11], padding: 2 },
  foot: { tip: 10, pivot: HIP, joints: [9, 10, 11], padding: 2 },
  head: { tip: HEAD, pivot: HIP, joints: UPPER_BODY, padding: 5 },
};

export const mix = (from, to, amount) => from + (to - from) * amount;
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const between = (from, to, amount) => [mix(from[0], to[0], amount), mix(from[1], to[1], amount)];
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
export const direction = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
export const step = ([x, y], angle, length) => [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
const shortest = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
const lowest = (joints) => Math.max(...joints.map(([, y]) => y));

export const moved = (pose, dx, dy = 0) => ({ ...pose, joints: pose.joints.map(([x, y]) => [x + dx, y + dy]) });
export const grounded = (...poses) =>
  poses.map((pose) => moved(pose, 0, Math.max(0, FLOOR - 3 - lowest(poses.flatMap(({ joints }) => joints)))));
export const mirrored = (pose) => ({ facing: -pose.facing, joints: pose.joints.map(([x, y]) => [-x, y]) });
export const withHipAt = (pose, x) => moved(pose, x - pose.joints[HIP][0]);
export const turnedRound = (pose) => withHipAt(mirrored(pose), pose.joints[HIP][0]);

function swung(pose, joints, pivot, angle) {
  const centre = pose.joints[pivot];
  const swing = (joint) => step(centre, direction(centre, joint) + angle, distance(centre, joint));
  return { ...pose, joints: pose.joints.map((joint, index) => (joints.includes(index) ? swing(joint) : joint)) };
}

// Bends the figure at the hip: forwards, or backwards if the angle is negative.
export const leaning = (pose, angle) => swung(pose, UPPER_BODY, HIP, angle * Math.sign(pose.facing));

// Swings a weapon to the target's height, and moves the figure until it touches. `side` is 1 to strike rightwards.
export function aimed(pose, weapon, [x, y], side) {
  const [pivot, tip] = [pose.joints[weapon.pivot], pose.joints[weapon.tip]];
  const rise = Math.asin(clamp((y - pivot[1]) / distance(pivot, tip), -0.85, 0.85));
  const angle = shortest((side > 0 ? rise : Math.PI - rise) - direction(pivot, tip));
  const level = swung(pose, weapon.joints, weapon.pivot, angle);
  return moved(level, x - side * weapon.padding - level.joints[weapon.tip][0]);
}

// Puts a hand on a point, or as near as the arm allows, with the elbow below the line to it.
export function reaching(pose, arm, point) {
  const shoulder = pose.joints[arm];
  const bone = 17.5;
  const [angle, span] = [direction(shoulder, point), Math.min(distance(shoulder, point), 2 * bone)];
  const bend = Math.acos(span / (2 * bone)) * Math.sign(Math.cos(angle));
  const joints = pose.joints.with(arm + 1, step(shoulder, angle + bend, bone));
  return { ...pose, joints: joints.with(arm + 2, step(shoulder, angle, span)) };
}

// Bends the knees a little, leaving the feet where they are.
export function dipped(pose, depth) {
  const share = (index) => (index < LEG ? 1 : index === LEG || index === FAR_LEG ? 0.5 : 0);
  return { ...pose, joints: pose.joints.map(([x, y], index) => [x, y + depth * share(index)]) };
}

// Returns the pose that is part of the way from one to another. Bones swing about their joints, so that limbs keep
// their length. A figure that turns round has its joints go straight across, which reads as a turn in depth.
export function blended(from, to, amount) {
  if (from === to || amount <= 0) return from;
  if (amount >= 1) return to;
  const joints = from.joints.map((joint, index) => between(joint, to.joints[index], amount));
  if (from.facing !== to.facing) return { joints, facing: amount < 0.5 ? from.facing : to.facing };
  const bone = (pose, index) => [pose.joints[PARENTS[index]], pose.joints[index]];
  const roll = shortest(direction(...bone(to, NECK)) - direction(...bone(from, NECK)));
  for (const index of OUTWARDS) {
    const [start, end] = [bone(from, index), bone(to, index)];
    const turn = roll + shortest(direction(...end) - direction(...start) - roll);
    const length = mix(distance(...start), distance(...end), amount);
    joints[index] = step(joints[PARENTS[index]], direction(...start) + turn * amount, length);
  }
  return restingOn({ joints, facing: from.facing }, mix(lowest(from.joints), lowest(to.joints), amount));
}

// Keeps swinging limbs from sinking below a level, or leaving it. They lift the body a little, as a stride does, and
// beyond that are shortened, as if they had swung towards the viewer.
function restingOn(pose, level) {
  const lifted = moved(pose, 0, Math.max(level - lowest(pose.joints), -MOST_LIFT));
  const [hip, depth] = [Math.min(lifted.joints[HIP][1], level), lowest(lifted.joints)];
  const folded = (y) => (depth > level && y > hip ? mix(hip, level, (y - hip) / (depth - hip)) : y);
  return { ...lifted, joints: lifted.joints.map(([x, y]) => [x, folded(y)]) };
}
