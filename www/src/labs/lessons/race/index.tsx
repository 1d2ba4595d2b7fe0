import { type ReadonlySignal, signal, useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Lab, LabController, LabFrame } from '../../../lab-kit/lab.js';
import type { BodyOf } from '../../../lab-kit/lesson/subject.js';
import { mount } from '../../../lab-kit/mount.js';
import { offerOwnMesh } from '../../../lab-kit/own-mesh.js';
import { formatCount } from '../../../lab-kit/words.js';
import { boxCorners } from '../../../math/bounds.js';
import type { Pose } from '../../../math/pose.js';
import { toWorld } from '../../../math/pose.js';
import { addScaled, distance } from '../../../math/vector.js';
import { messageOf } from '../../../platform/message.js';
import type { Sketch } from '../../../render/sketch.js';
import { CHART_CSS, Chart } from './chart.js';
import { RAY_COUNT } from './course.js';
import { formatTime, type Lap, RUNNERS, type Runner, roughly } from './results.js';
import { race } from './run.js';

const SCENE = `camera at (2.6, 3.6, 9) target (0, 2, 0)
mesh knot builtin knot detail 5 at (0, 2.1, 0) scale 2.2
`;

function describe(name: string, lap: Lap, disagreements: number): string {
  const share = lap.bruteForceRays < RAY_COUNT ? ` Brute force ran the first ${formatCount(lap.bruteForceRays)}.` : '';
  const verdict =
    disagreements > 0 ? `They disagreed on ${formatCount(disagreements)} rays.` : 'All three found the same hits.';
  return `${name}, ${formatCount(lap.triangles)} triangles: ${formatCount(lap.hits)} of ${formatCount(RAY_COUNT)} rays hit.${share} ${verdict}`;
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

interface ReportProps {
  laps: ReadonlySignal<readonly Lap[]>;
  total: ReadonlySignal<number>;
  note: ReadonlySignal<string>;
  /** There is no race until there is a page to show it on. */
  onShow(): void;
}

function Report({ laps, total, note, onShow }: ReportProps) {
  const holder = useRef<HTMLDivElement>(null);
  const width = useSignal(0);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      width.value = contentRect.width;
    });
    resizes.observe(holder.current as HTMLElement);
    onShow();
    return () => resizes.disconnect();
  }, []);
  return (
    <>
      <div class="race-chart" ref={holder}>
        {width.value > 0 && <Chart laps={laps.value} total={total.value} width={width.value} />}
      </div>
      <p class="race-note" role="status">
        {note.value}
      </p>
    </>
  );
}

function start(frame: LabFrame): LabController {
  const laps = signal<readonly Lap[]>([]);
  const total = signal(0);
  const note = signal('');

  /** The last mesh is raced, since an import adds a line. */
  const entrant = () => frame.live.bodies.findLast((body): body is BodyOf<'mesh'> => body.shape.type === 'mesh');
  let raced: Float32Array | undefined;
  let running = new AbortController();

  async function run(): Promise<void> {
    running.abort();
    const thisRace = new AbortController();
    const now = entrant();
    running = thisRace;
    raced = now?.shape.positions;
    laps.value = [];
    total.value = (now?.shape.indices.length ?? 0) / 3;
    note.value = now ? `Racing on ${now.name}…` : 'There is no mesh to race on. Add one, or choose a file.';
    frame.redraw();
    if (!now) return;
    const onLap = (lap: Lap) => {
      laps.value = [...laps.value, lap];
      frame.redraw();
    };
    try {
      await race(now.shape, onLap, thisRace.signal);
      if (thisRace.signal.aborted) return;
      const disagreements = laps.value.reduce((sum, lap) => sum + lap.disagreements, 0);
      note.value = describe(now.name, laps.value[laps.value.length - 1], disagreements);
    } catch (error) {
      if (!thisRace.signal.aborted) note.value = messageOf(error);
    }
  }

  frame.addStyle(CHART_CSS);
  mount(frame, 'panel', <Report laps={laps} total={total} note={note} onShow={run} />);
  frame.controls.button({ id: 'race', label: 'Race again', onPress: run });
  offerOwnMesh(frame, 'A mesh to race on', {
    reading(name) {
      running.abort();
      raced = undefined;
      note.value = `Reading ${name}…`;
    },
    refused(message) {
      note.value = message;
    },
  });

  return {
    sceneChanged() {
      if (!raced || entrant()?.shape.positions !== raced) void run();
    },
    draw(sketch) {
      const lap = laps.value.at(-1);
      const now = entrant();
      if (lap && now) drawLap(sketch, lap, now);
    },
    readouts: () =>
      Object.entries(RUNNERS).map(([id, { name, color }]) => {
        const time = laps.value.at(-1)?.nanoseconds[id as Runner];
        return { id, label: name, color, value: time && formatTime(time) };
      }),
    values() {
      const lap = laps.value.at(-1);
      if (!lap) return {};
      const { brute, tree, simd } = lap.nanoseconds;
      return { triangles: formatCount(lap.triangles), treeGain: roughly(brute / tree), simdGain: roughly(tree / simd) };
    },
    dispose() {
      running.abort();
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
