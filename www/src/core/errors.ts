/** Why a call was refused. Later releases may add codes. */
export type ErrorCode =
  | 'invalid-argument'
  | 'invalid-polygon'
  | 'unknown-body'
  | 'disposed'
  | 'not-initialised'
  | 'wasm-unavailable'
  | 'out-of-memory'
  | 'invalid-file'
  | 'unsupported-format'
  | 'missing-file'
  | 'no-triangles'
  | 'cancelled'
  | 'limit-exceeded';

/** The one error that hitlab throws. `code` is stable; the wording of `message` is not. */
export class HitlabError extends Error {
  override readonly name = 'HitlabError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Something that a basic figure loads only on demand is not here yet. The figure awaits `load`, and tries again. */
export class NotLoaded extends HitlabError {
  readonly load: () => Promise<unknown>;

  constructor(what: string, load: () => Promise<unknown>) {
    const advice = 'call `await init()` from hitlab, or `await figure.init()`, first';
    super('not-initialised', `${what} is not part of a basic figure: ${advice}`);
    this.load = load;
  }
}
