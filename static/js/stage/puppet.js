// Draws the cards' figure in any pose, from the pieces that bouts/stage/puppets.py cuts it into.

import { HEAD, distance } from "./skeleton.js";

export const KEYLINE = "#0b0b10";

// Returns the transform from a bone's own space, in which it lies along x and is `length` long, to the stage's.
function alongBone({ joints, facing }, [start, end], length) {
  const [from, to] = [joints[start], joints[end]];
  const span = distance(from, to) || 1;
  const [x, y] = [(to[0] - from[0]) / span, (to[1] - from[1]) / span];
  // A head keeps its shape however the neck stretches.
  if (end === HEAD) return new DOMMatrix([x, y, -y * facing, x * facing, ...to]);
  const stretch = Math.max(span / length, 0.4);
  return new DOMMatrix([x * stretch, y * stretch, -y * facing, x * facing, ...from]);
}

class Puppet {
  constructor({ pose, parts }) {
    const piece = ({ bone, path }) => {
      const length = distance(pose.joints[bone[0]], pose.joints[bone[1]]);
      const outline = new Path2D();
      outline.addPath(new Path2D(path), alongBone(pose, bone, length).inverse());
      return { bone, length, outline };
    };
    const shape = ({ pieces, ...style }) => ({ ...style, pieces: pieces.map(piece) });
    this.parts = new Map(Object.entries(parts).map(([name, shapes]) => [name, shapes.map(shape)]));
  }

  drawPart(pen, part, pose) {
    Object.assign(pen, { strokeStyle: KEYLINE, lineWidth: 1.8, lineJoin: "round" });
    for (const { ink, keyline, pieces } of this.parts.get(part)) {
      const path = new Path2D();
      for (const { bone, length, outline } of pieces) path.addPath(outline, alongBone(pose, bone, length));
      if (keyline) pen.stroke(path);
      pen.fillStyle = ink;
      pen.fill(path);
    }
  }

  draw(pen, pose) {
    for (const part of ["far_arm", "far_leg", "leg", "body", "arm"]) this.drawPart(pen, part, pose);
  }
}

// Returns the puppet of each seat, and of each official by their role.
export const puppetsOf = (figures, { officials }) =>
  Object.fromEntries(Object.entries({ ...figures, ...officials }).map(([role, figure]) => [role, new Puppet(figure)]));
