import { formatCount } from '../../../lab-kit/words.js';
import { toDigits } from '../../../math/numbers.js';
import { useApp } from '../../ui/context.js';
import { HEAT_GRADIENT } from './heat-map.js';
import { NameChoice } from './name-choice.js';
import { Slider } from './slider.js';

export function TreeTab() {
  const { why, whyPicture } = useApp();
  const state = why.value;
  const { mesh } = why;
  const { visit } = whyPicture;
  if (!mesh || !visit) return <p class="empty">Add or import a mesh, and the boxes of its tree show here.</p>;

  const { treeDepth, triangleCount } = mesh.shape.mesh;
  const depth = Math.min(state.depth, treeDepth);
  const level = visit.boxes.filter((box) => box.depth === depth);
  const visited = level.filter((box) => box.visited).length;
  const share = (100 * visit.triangles.length) / triangleCount;
  const atLeast = why.trace?.explanation.truncated ? 'At least ' : '';
  return (
    <>
      <section aria-label="Triangles tested">
        <p class="figure-line">
          {atLeast}
          <strong>{formatCount(visit.triangles.length)}</strong> of {formatCount(triangleCount)} triangles tested
        </p>
        <div class="share" style={{ '--filled': `${share}%` }} />
        <p class="muted">
          That is {toDigits(share, 2)}% of {mesh.name}, for the price of testing {formatCount(visit.boxes.length)}{' '}
          boxes.
        </p>
        <NameChoice label="Mesh" things={why.meshes} value={mesh.name} onChoose={(name) => why.set({ mesh: name })} />
      </section>
      <section aria-label="Boxes">
        <Slider
          noun="depth"
          value={depth}
          last={treeDepth}
          text={`${depth} of ${treeDepth}`}
          onChange={(chosen) => why.set({ depth: chosen, heat: false })}
        />
        <p class="legend">
          <span class="key visited">{visited} visited</span>{' '}
          <span class="key skipped">{level.length - visited} skipped</span>{' '}
          <span class="key tested">tested triangles</span>
        </p>
        <HeatSwitch />
      </section>
    </>
  );
}

function HeatSwitch() {
  const { why, whyPicture } = useApp();
  const { heat } = why.value;
  const scale = whyPicture.heatMap.scale.value;
  return (
    <div class="heat">
      <label>
        <input type="checkbox" checked={heat} onChange={() => why.set({ heat: !heat })} />
        Heat map of cost per pixel
      </label>
      {heat && scale && (
        <p class="heat-scale muted">
          {scale.least} <i style={{ background: HEAT_GRADIENT }} /> {scale.most}+ tests
        </p>
      )}
    </div>
  );
}
