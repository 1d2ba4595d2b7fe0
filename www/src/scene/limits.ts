/** The newest version of scene text that this release reads, and the one that it writes. */
export const SCENE_VERSION = 1;
/** The same, for what a `recording` line holds. */
export const RECORDING_VERSION = 1;

/** Past these a scene is refused. Each is far above real use. */
export const SCENE_LIMITS = {
  /** Room for the embedded meshes of about ten million triangles. */
  characters: 400_000_000,
  lines: 2_000_000,
  /** Lines that hold a thing, unlike comments and blank lines. */
  things: 200_000,
  /** In all of a scene's lists together. Larger meshes go in base64, or in a file. */
  listEntries: 4_000_000,
  listDepth: 8,
} as const;
