import type { RustWriter } from '../../../shapes/kind.js';
import { shapeTools } from '../../../shapes/tools.js';
import {
  type CaseBody,
  type CaseHit,
  meshesOf,
  meshVariable,
  numberRows,
  settingsOf,
  shortFloat,
  type TestCase,
} from './test-case.js';

const METHODS: Record<TestCase['call'], string> = {
  raycast: 'raycast',
  raycastAll: 'raycast_all',
  sphereCast: 'sphere_cast',
  sphereCastAll: 'sphere_cast_all',
  closestPoint: 'closest_point',
};

const NEAR = `    let near = |found: f64, expected: f64| (found - expected).abs() <= 1e-9 * expected.abs().max(1.0);
    let near3 = |found: DVec3, expected: [f64; 3]| (0..3).all(|axis| near(found[axis], expected[axis]));`;

/** Rust refuses some invisible characters even in a comment, so all but letters and plain ASCII are escaped. */
function quoted(text: string): string {
  const escaped = text.replace(/["\\]/g, '\\$&');
  return `"${escaped.replace(/[^ -~\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`)}"`;
}

function float(value: number): string {
  if (value === Infinity) return 'f64::INFINITY';
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
}

const floats = (values: readonly number[]) => values.map(float).join(', ');
const vector = (values: readonly number[]) => `DVec${values.length}::new(${floats(values)})`;

/** A file for a crate's `tests/` folder. */
export function writeRust(testCase: TestCase): string {
  const { name, bodies, expect, remarks, options } = testCase;
  const meshes = meshesOf(testCase);
  const hits = [expect ?? []].flat();
  const usesIds = hits.length > 0 || Array.from(options.exclude ?? []).length > 0;
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const addBody = (body: CaseBody) => `// ${quoted(body.name)}\nworld.add(${bodyOf(body, meshes)})?`;
  const additions = usesIds
    ? ['    let ids = [', ...bodies.map((body) => `${addBody(body).replace(/^/gm, '        ')},`), '    ];']
    : bodies.map((body) => `${addBody(body).replace(/^/gm, '    ')};`);
  return [
    'use hitlab::*;',
    '',
    '#[test]',
    `fn ${words.join('_').replace(/^(?=\d)/, 'query_')}() -> Result<()> {`,
    `    let ${bodies.length > 0 ? 'mut ' : ''}world = World::new();`,
    ...meshes.map(
      (_, index) =>
        `    let mesh${index} = std::sync::Arc::new(Mesh::new(POSITIONS_${index}, Some(INDICES_${index}))?);`,
    ),
    ...additions,
    '',
    ...remarks.map(({ body, message }) => `    // ${quoted(bodies[body].name)}: ${message}`),
    ...callOf(testCase),
    ...(hits.length > 0 ? ['', NEAR] : []),
    ...checksOf(testCase),
    '    Ok(())',
    '}',
    ...meshes.flatMap(({ positions, indices }, index) => [
      `\nstatic POSITIONS_${index}: &[f32] = &[\n${numberRows(Array.from(positions, shortFloat).map(float), '    ')}\n];`,
      `\nstatic INDICES_${index}: &[u32] = &[\n${numberRows(Array.from(indices), '    ')}\n];`,
    ]),
    '',
  ].join('\n');
}

function bodyOf(body: CaseBody, meshes: ReturnType<typeof meshesOf>): string {
  const { position, rotation, scale, layers } = settingsOf(body);
  const write: RustWriter = { float, vector, mesh: (triangles) => meshVariable(meshes, triangles) };
  return [
    `Body::new(Shape::${shapeTools(body.shape).rust(body.shape, write)})`,
    position ? `.at(${vector(position)})` : '',
    rotation ? `.rotated(DQuat::from_xyzw(${floats(rotation)}))` : '',
    scale ? `.scaled(${vector(scale)})` : '',
    layers === undefined ? '' : `.on_layers(0b${layers.toString(2)})`,
  ].join('');
}

function callOf({ call, origin, direction, radius, options }: TestCase): string[] {
  const { mask, exclude, minDistance, maxDistance, backFaces, solid } = options;
  const excluded = Array.from(exclude ?? [], (place) => `ids[${place}]`).join(', ');
  const isFiltered = mask !== undefined || excluded !== '';
  const bits = mask === undefined ? 'u32::MAX' : `0b${(mask >>> 0).toString(2)}`;
  const filter = isFiltered
    ? `Filter { mask: ${bits}, exclude: &[${excluded}], ..Filter::default() }`
    : 'Filter::default()';
  if (!direction) {
    return [`    let found = world.closest_point(${vector(origin)}, ${float(maxDistance ?? Infinity)}, &${filter})?;`];
  }
  const fields = [
    minDistance !== undefined && `min_distance: ${float(minDistance)}`,
    maxDistance !== undefined && `max_distance: ${float(maxDistance)}`,
    isFiltered && `filter: ${filter}`,
    backFaces !== undefined && `back_faces: ${backFaces}`,
    solid !== undefined && `solid: ${solid}`,
  ].filter(Boolean);
  return [
    `    let ray = Ray::new(${vector(origin)}, ${vector(direction)})?;`,
    `    let options = ${fields.length > 0 ? `Options { ${fields.join(', ')}, ..Options::default() }` : 'Options::default()'};`,
    `    let found = world.${METHODS[call]}(&ray, ${radius === undefined ? '' : `${float(radius)}, `}&options)?;`,
  ];
}

function checksOf({ expect }: TestCase): string[] {
  if (expect === null) return ['    assert!(found.is_none(), "{found:?}");'];
  if (!Array.isArray(expect)) return hitChecks('found.expect("a hit")', expect);
  const each = expect.flatMap((hit, index) => hitChecks(`&found[${index}]`, hit));
  return [`    assert_eq!(found.len(), ${expect.length}, "{found:?}");`, ...each];
}

function hitChecks(source: string, { body, distance, point, normal, inside, triangle }: CaseHit): string[] {
  return [
    `let hit = ${source};`,
    `assert_eq!(hit.body, ids[${body}]);`,
    `assert!(near(hit.distance, ${float(distance)}), "{hit:?}");`,
    `assert!(near3(hit.point, [${floats(point)}]), "{hit:?}");`,
    ...(normal ? [`assert!(near3(hit.normal, [${floats(normal)}]), "{hit:?}");`] : []),
    ...(normal ? [`assert!(${inside ? '' : '!'}hit.inside);`] : []),
    ...(triangle === undefined ? [] : [`assert_eq!(hit.triangle, Some(${triangle}));`]),
  ].map((line) => `    ${line}`);
}
