/** Past these a scene is refused. They bound the time and the stack that reading and evaluating can take. */
export const EXPRESSION_LIMITS = {
  /** In one expression or label. */
  characters: 2000,
  /** Brackets and signs inside one another. */
  nesting: 32,
  /** Operations from a value down to the plain numbers that it rests on, through every line that it reads. */
  depth: 1000,
  /** Marks, values and other lines with expressions, in one scene. */
  lines: 5000,
  /** Of one mark. */
  copies: 100,
} as const;
