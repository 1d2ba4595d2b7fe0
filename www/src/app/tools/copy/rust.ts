import type { RustWriter } from '../../../shapes/kind.js';
import { shapeTools } from '../../../shapes/table.js';
import { dataOf, type NamedData, numberRows } from './shared-data.js';
import { type CaseBody, type CaseHit, type TestCase, usesIds, usesNear } from './test-case.js';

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
const idOf = (place: number) => `ids[${place}]`;
const indent = (text: string) => text.replace(/^/gm, '    ');
const staticName = (field: string, number: number) => `${field.toUpperCase()}_${number}`;

/** A file for a crate's `tests/` folder. */
export function writeRust(testCase: TestCase): string {
  const { name, bodies, remarks } = testCase;
  const data = dataOf(testCase);
  const shared = [...data.values()];
  const write: RustWriter = { float, vector, shared: ({ positions }) => data.get(positions)?.variable ?? '' };
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const additions = bodies.map((body) => `// ${quoted(body.name)}\nworld.add(${bodyOf(body, write)})?`);
  const build = ({ variable, number, rust }: NamedData) =>
    `let ${variable} = std::sync::Arc::new(${rust((field) => staticName(field, number), write)}?);`;
  const setUp = [
    `let ${bodies.length > 0 ? 'mut ' : ''}world = World::new();`,
    ...shared.map(build),
    ...(usesIds(testCase)
      ? ['let ids = [', ...additions.map((added) => indent(`${added},`)), '];']
      : additions.map((added) => `${added};`)),
  ];
  return [
    'use hitlab::*;',
    '',
    '#[test]',
    `fn ${words.join('_').replace(/^(?=\d)/, 'query_')}() -> Result<()> {`,
    ...setUp.map(indent),
    '',
    ...remarks.map(({ body, message }) => `    // ${quoted(bodies[body].name)}: ${message}`),
    ...callOf(testCase, write).map(indent),
    ...(usesNear(testCase) ? ['', NEAR] : []),
    ...checksOf(testCase).map(indent),
    '    Ok(())',
    '}',
    ...shared.flatMap(staticsOf),
    '',
  ].join('\n');
}

function staticsOf({ lists, number }: NamedData): string[] {
  return lists.map(({ field, list, numbers }) => {
    const type = list instanceof Uint32Array ? 'u32' : `f${8 * list.BYTES_PER_ELEMENT}`;
    const rows = numberRows(type === 'u32' ? numbers : numbers.map(float), '    ');
    return `\nstatic ${staticName(field, number)}: &[${type}] = &[\n${rows}\n];`;
  });
}

function bodyOf(body: Omit<CaseBody, 'name'>, write: RustWriter): string {
  const { shape, position, rotation, scale, shear, layers, sensor } = body;
  return [
    `Body::new(Shape::${shapeTools(shape).rust(shape, write)})`,
    position ? `.at(${vector(position)})` : '',
    rotation ? `.rotated(DQuat::from_xyzw(${floats(rotation)}))` : '',
    scale ? `.scaled(${vector(scale)})` : '',
    shear ? `.sheared(${vector(shear)})` : '',
    layers === undefined ? '' : `.on_layers(0b${layers.toString(2)})`,
    sensor ? '.into_sensor()' : '',
  ].join('');
}

/** A struct with these fields, and defaults for the rest. */
function struct(name: string, fields: (string | false)[]): string {
  const given = fields.filter(Boolean);
  return given.length > 0 ? `${name} { ${given.join(', ')}, ..${name}::default() }` : `${name}::default()`;
}

function callOf(testCase: TestCase, write: RustWriter): string[] {
  if (testCase.call === 'distance') return [`let found = world.distance(${testCase.probes.map(idOf).join(', ')})?;`];

  const { mask, exclude, sensors } = testCase.options;
  const excluded = Array.from(exclude ?? [], idOf).join(', ');
  const filterFields = [
    mask !== undefined && `mask: 0b${(mask >>> 0).toString(2)}`,
    excluded !== '' && `exclude: &[${excluded}]`,
    sensors === true && 'sensors: true',
  ];
  const filter = struct('Filter', filterFields);
  if (testCase.call === 'moveAndSlide') {
    const { body, delta, options } = testCase;
    const skin = options.skin === undefined ? 'None' : `Some(${float(options.skin)})`;
    return [`let found = world.move_and_slide(${idOf(body)}, ${vector(delta)}, ${skin}, &${filter})?;`];
  }
  if (testCase.call === 'overlaps') {
    const { probe, options } = testCase;
    return [
      `let probe = ${typeof probe === 'number' ? idOf(probe) : `&${bodyOf(probe, write)}`};`,
      `let found = world.overlaps(probe, Coverage::${options.contained ? 'Contained' : 'Touching'}, &${filter})?;`,
    ];
  }

  const { call, origin, direction, radius, moving } = testCase;
  const { minDistance, maxDistance, backFaces, solid } = testCase.options;
  if (!direction) {
    return [`let found = world.closest_point(${vector(origin)}, ${float(maxDistance ?? Infinity)}, &${filter})?;`];
  }
  const options = struct('Options', [
    minDistance !== undefined && `min_distance: ${float(minDistance)}`,
    maxDistance !== undefined && `max_distance: ${float(maxDistance)}`,
    filterFields.some(Boolean) && `filter: ${filter}`,
    backFaces !== undefined && `back_faces: ${backFaces}`,
    solid !== undefined && `solid: ${solid}`,
  ]);
  const method = call.replace(/[A-Z]/g, '_$&').toLowerCase();
  const swept = moving ? '&shape, ' : radius === undefined ? '' : `${float(radius)}, `;
  return [
    `let ray = Ray::new(${vector(origin)}, ${vector(direction)})?;`,
    ...(moving ? [`let shape = CastShape::of(${bodyOf(moving, write)})?;`] : []),
    `let options = ${options};`,
    `let found = world.${method}(&ray, ${swept}&options)?;`,
  ];
}

function checksOf({ call, expect }: TestCase): string[] {
  if (call === 'overlaps') return [`assert_eq!(found, [${expect.map(idOf).join(', ')}]);`];
  if (call === 'moveAndSlide') {
    return [
      `assert!(near3(found.position, [${floats(expect.position)}]), "{found:?}");`,
      'let met: Vec<BodyId> = found.contacts.iter().map(|contact| contact.body).collect();',
      `assert_eq!(met, [${expect.met.map(idOf).join(', ')}]);`,
    ];
  }
  if (call === 'distance') {
    const points = expect.points.map((point, side) => `near3(found.points[${side}], [${floats(point)}])`);
    return [`near(found.distance, ${float(expect.distance)})`, ...points].map(
      (test) => `assert!(${test}, "{found:?}");`,
    );
  }
  if (expect === null) return ['assert!(found.is_none(), "{found:?}");'];
  if (!Array.isArray(expect)) return hitChecks('found.expect("a hit")', expect);
  const each = expect.flatMap((hit, index) => hitChecks(`&found[${index}]`, hit));
  return [`assert_eq!(found.len(), ${expect.length}, "{found:?}");`, ...each];
}

function hitChecks(source: string, { body, distance, point, normal, inside, triangle }: CaseHit): string[] {
  return [
    `let hit = ${source};`,
    `assert_eq!(hit.body, ${idOf(body)});`,
    `assert!(near(hit.distance, ${float(distance)}), "{hit:?}");`,
    `assert!(near3(hit.point, [${floats(point)}]), "{hit:?}");`,
    ...(normal ? [`assert!(near3(hit.normal, [${floats(normal)}]), "{hit:?}");`] : []),
    ...(normal ? [`assert!(${inside ? '' : '!'}hit.inside);`] : []),
    ...(triangle === undefined ? [] : [`assert_eq!(hit.triangle, Some(${triangle}));`]),
  ];
}
