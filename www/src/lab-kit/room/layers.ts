/** Masks for the layers of these labs' scenes. Things are on the default layer, so a body that a reader adds is one. */
export const THINGS = 1 << 0;
/** Walls and furniture: `layers (1)`. */
export const FIXED = 1 << 1;
/** `layers (2)`. Whatever is on a higher layer is only for show. */
export const PLAYER = 1 << 2;
