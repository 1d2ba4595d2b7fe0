// Scene text and scripts speak in degrees, and the core in radians. Every conversion goes through here.

const DEGREES_PER_RADIAN = 180 / Math.PI;

/** Stored scenes get their rotations from this division. Multiplying by its inverse would change their last bits. */
export const toRadians = (degrees: number): number => degrees / DEGREES_PER_RADIAN;

export const toDegrees = (radians: number): number => radians * DEGREES_PER_RADIAN;
