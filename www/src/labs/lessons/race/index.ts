import { make, setText } from '../../../element/dom.js';
import type { Lab, LabController, LabFrame } from '../../../lab-kit/lab.js';
import type { BodyOf } from '../../../lab-kit/lesson/subject.js';
import { boxCorners } from '../../../math/bounds.js';
import type { Pose } from '../../../math/vector.js';
import { addScaled, distance, IDENTITY_POSE, mix, toWorld } from '../../../math/vector.js';
import type { Solid } from '../../../render/display-list.js';
import type { Sketch } from '../../../render/sketch.js';
import type { SceneMesh } from '../../../scene/index.js';
import { CHART_CSS, drawChart } from './chart.js';
import { RAY_COUNT } from './course.js';
import { offerOwnMesh } from './own-mesh.js';
import { formatTime, type Lap, RUNNERS, type Runner, roughly } from './results.js';
import { race } from './run.js';

const SCENE = `camera at (2.6, 3.6, 9) target (0, 2, 0)
mesh knot builtin knot detail 5 at (0, 2.1, 0) scale 2.2
`;

/** Where a file's mesh is shown, and how long its diagonal is made. */
const STAND = { middle: [0, 2, 0], diagonal: 6 };

const count = (amount: number) => amount.toLocaleString('en');

function onStand(mesh: SceneMesh): Solid & { shape: SceneMesh } {
  const { min, max } = mesh.mesh.bounds;
  const factor = STAND.diagonal / (distance(min, max) || 1);
  const position = addScaled(STAND.middle, mix(min, max, 0.5), -factor);
  return {
    ...IDENTITY_POSE,
    position,
    scale: [factor, factor, factor],
    shape: { ...mesh, type: 'mesh' },
    color: 'body',
  };
}

function describe(name: string, lap: Lap, disagreements: number): string {
  const share = lap.bruteForceRays < RAY_COUNT ? ` Brute force ran the first ${count(lap.bruteForceRays)}.` : '';
  const verdict =
    disagreements > 0 ? `They disagreed on ${count(disagreements)} rays.` : 'All three found the same hits.';
  return `${name}, ${count(lap.triangles)} triangles: ${count(lap.hits)} of ${count(RAY_COUNT)} rays hit.${share} ${verdict}`;
}

function drawLap(sketch: Sketch, { shown }: Lap, pose: Pose): void {
  const corners = boxCorners(shown.bounds).map((corner) => toWorld(pose, corner));
  sketch.boxEdges(corners, { color: 'bounds', width: 1, opacity: 0.6 });
  shown.distances.forEach((reach, index) => {
    const [origin, direction] = [0, 3].map((offset) => shown.rays.slice(6 * index + offset, 6 * index + offset + 3));
    const isHit = reach < Infinity;
    const length = isHit ? reach : 1.5 * distance(shown.bounds.min, shown.bounds.max);
    const end = toWorld(pose, addScaled(origin, direction, length));
    sketch.line([toWorld(pose, origin), end], { color: 'query', width: 1, opacity: isHit ? 0.8 : 0.2, hidden: 'hide' });
    if (isHit) sketch.dot(end, { color: 'hit', radius: 3, hidden: 'hide' });
  });
}

function start(frame: LabFrame): LabController {
  const [chart, note] = [make('div', { class: 'race-chart' }), make('p', { class: 'race-note', role: 'status' })];
  frame.addStyle(CHART_CSS);
  frame.panel.append(chart, note);

  /** A file takes the place of the scene's mesh. Of the scene's own, the last is raced: an import adds a line. */
  let own: (ReturnType<typeof onStand> & { name: string }) | undefined;
  const entrant = () => own ?? frame.live.bodies.findLast((body): body is BodyOf<'mesh'> => body.shape.type === 'mesh');
  let raced: Float32Array | undefined;
  let laps: Lap[] = [];
  let running = new AbortController();

  function showLaps(): void {
    chart.replaceChildren(drawChart(laps, (entrant()?.shape.indices.length ?? 0) / 3, chart.clientWidth));
    frame.redraw();
  }

  async function run(): Promise<void> {
    running.abort();
    running = new AbortController();
    const [{ signal }, now] = [running, entrant()];
    [raced, laps] = [now?.shape.positions, []];
    showLaps();
    if (!now) return setText(note, 'There is no mesh to race on. Add one, or choose a file.');
    setText(note, `Racing on ${now.name}…`);
    const onLap = (lap: Lap) => {
      laps.push(lap);
      showLaps();
    };
    try {
      await race(now.shape, onLap, signal);
      const disagreements = laps.reduce((sum, lap) => sum + lap.disagreements, 0);
      if (!signal.aborted) setText(note, describe(now.name, laps[laps.length - 1], disagreements));
    } catch (error) {
      if (!signal.aborted) setText(note, error instanceof Error ? error.message : String(error));
    }
  }

  frame.controls.button({ id: 'race', label: 'Race again', onPress: run });
  offerOwnMesh(frame, {
    reading(name) {
      running.abort();
      setText(note, `Reading ${name}…`);
    },
    refused: (message) => setText(note, message),
    loaded(name, mesh) {
      own?.shape.mesh.dispose();
      own = { ...onStand(mesh), name };
      sceneChanged();
    },
  });

  let known = new Set<string>();
  function sceneChanged(): void {
    const meshes = frame.live.bodies.filter((body) => body.shape.type === 'mesh').map((body) => body.name);
    if (meshes.some((name) => !known.has(name))) {
      own?.shape.mesh.dispose();
      own = undefined;
    }
    known = new Set(meshes);
    for (const name of meshes) frame.look(name, { hidden: Boolean(own) });
    if (!raced || entrant()?.shape.positions !== raced) void run();
  }
  sceneChanged();
  const resizes = new ResizeObserver(showLaps);
  resizes.observe(chart);

  return {
    sceneChanged,
    draw(sketch) {
      const [lap, now] = [laps.at(-1), entrant()];
      if (own) sketch.solid({ ...own, name: undefined });
      if (lap && now) drawLap(sketch, lap, now);
    },
    readouts: () =>
      Object.entries(RUNNERS).map(([id, { name, color }]) => {
        const time = laps.at(-1)?.nanoseconds[id as Runner];
        return { id, label: name, color, value: time && formatTime(time) };
      }),
    values() {
      const lap = laps.at(-1);
      if (!lap) return {};
      const { brute, tree, simd } = lap.nanoseconds;
      return { triangles: count(lap.triangles), treeGain: roughly(brute / tree), simdGain: roughly(tree / simd) };
    },
    dispose() {
      running.abort();
      resizes.disconnect();
      own?.shape.mesh.dispose();
    },
  };
}

export default {
  scene: SCENE,
  prose: [
    'Three ways to find what a ray hits are racing, right now, on your own machine. All three are Rust, get the same rays, and are checked to give the same answers.',
    '{miss:Brute force} tests every triangle. The {bounds:tree} opens only the boxes that the ray meets, one box at a time. {normal:Tree + SIMD} is hitlab itself: the very same tree, but with instructions that work on four numbers at once, so it tests four boxes or four triangles in one go. Given a batch, it also lets the rays take turns, so that none waits for memory.',
    '$ a ray, among {=triangles} triangles:\n{miss=brute} ÷ {bounds=tree} ≈ {bounds=treeGain} × from the tree\n{bounds=tree} ÷ {normal=simd} ≈ {normal=simdGain} × from SIMD and turns',
    'The race is run on ever larger patches of the mesh. In the chart, each grid line is ten times the last. Brute force climbs steadily: ten times the triangles take ten times as long. The trees hardly notice. A better method beats faster instructions, and then you can have both.',
  ],
  tryThis:
    'Find the size below which a tree is not worth having. Then drop an OBJ, STL, PLY or glTF file of your own on the picture. It stays on your device.',
  start,
} satisfies Lab;
