// All that passes between a program and the playground over it. The two have a copy of the core each, so this is
// plain data and functions.

/** The name of the line of the true ray under the pointer. */
export const TRUE_RAY = 'pointer';

/** Something that went wrong with a query, or what became of one object in it. */
export interface Cause {
  /** An outcome of `level.explain`, a slip of the pointer's ray, `stale-level`, `true-ray` or `note`. */
  kind: string;
  message: string;
  /** The body that it is about, by its name in the scene text. */
  body?: string;
}

/** A mesh's triangles, and what `serialize` gave. */
export interface MeshParcel {
  positions: Float32Array;
  indices: Uint32Array;
  serialized: ArrayBuffer;
}

/** Why a query went as it did. Asking can be slow, so it is left until the picture shows. */
export interface Diagnosis {
  /** The most telling first. */
  causes(): Cause[];
  /** For a three.js level: what three made of a body's object. */
  causeOf?(body: string): Cause | undefined;
}

export interface HandedScene extends Diagnosis {
  /** Scene text with no triangles in it. */
  text: string;
  /** By `src`. The playground takes their buffers. */
  meshes: Map<string, MeshParcel>;
  /** The names of the query, and of the body that was asked about. */
  query?: string;
  asked?: string;
}

/** The playground opens it as if it had been dropped there. */
export interface HandedFile {
  name: string;
  content: string | Uint8Array<ArrayBuffer>;
}

export type Handover = HandedScene | HandedFile;

/** Resolves once the playground has drawn it. */
export type Show = (handover: Handover) => Promise<void>;

/** What the playground's script adds to its window. */
export interface PlaygroundWindow {
  startInspector?(close: () => void): Promise<Show>;
}
