// The three roles in a deal: 0 forehand, 1 middlehand, 2 rearhand.
export const POSITIONS = [0, 1, 2];

/** @type {(position: number) => number[]} */
export const others = (position) => POSITIONS.filter((other) => other !== position);
