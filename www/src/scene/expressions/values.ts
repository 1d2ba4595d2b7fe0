// The types that expressions have. Each is known before anything is evaluated.

export type VectorType = 'vector2' | 'vector3' | 'vector4';
export type Type = 'number' | 'flag' | 'text' | VectorType | 'points' | 'hit' | 'hits' | 'label';

const NAMES: Record<Type, string> = {
  number: 'a number',
  flag: 'a flag',
  text: 'text',
  vector2: 'a vector of 2',
  vector3: 'a vector',
  vector4: 'a vector of 4',
  points: 'a list of points',
  hit: 'a hit',
  hits: 'a list of hits',
  label: 'a label',
};

export const nameOfType = (type: Type): string => NAMES[type];

export const isVector = (type: Type): type is VectorType => type.startsWith('vector');
export const sizeOf = (type: VectorType): number => Number(type.slice(-1));
export const vectorOf = (size: number): VectorType => `vector${size}` as VectorType;

/** A hit stands for whether there is one. */
export const isCondition = (type: Type): boolean => type === 'flag' || type === 'hit';

/** The one type that holds both, if there is one. A vector of 2 is also a vector of 3 whose z is 0. */
export function commonType(first: Type, second: Type): Type | undefined {
  if (first === second) return first;
  if (isCondition(first) && isCondition(second)) return 'flag';
  return isVector(first) && isVector(second) && ![first, second].includes('vector4') ? 'vector3' : undefined;
}

export const HIT_MEMBERS: ReadonlyMap<string, Type> = new Map([
  ['point', 'vector3'],
  ['normal', 'vector3'],
  ['distance', 'number'],
  ['body', 'text'],
  ['inside', 'flag'],
  ['frontFace', 'flag'],
  ['depth', 'number'],
  ['triangle', 'number'],
  ['barycentric', 'vector3'],
]);
