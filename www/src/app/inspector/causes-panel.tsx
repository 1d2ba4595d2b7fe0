import type { Cause } from '../../inspect/handover.js';
import { addScaled, cross, distance, length, normalize, perpendiculars } from '../../math/vector.js';
import { isCast } from '../../scene/index.js';
import type { Playground } from '../state/playground.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';
import { causeWord } from './cause-words.js';

/** Names such as `material.side` and calls such as `raycaster.layers.enable(1)`, but not those inside quotes. */
const CODE = /("[^"]*")|(\b[a-z]+(?:\.[a-z]\w*)+(?:\([^)]*\))?|\b[a-z]+[A-Z]\w+|\b(?:Front|Back|Double)Side\b)/;

/** The program's own reasons: three's for each object, and the slips in the making of the ray. */
export function CausesPanel() {
  const { inspector, playground } = useApp();
  if (!inspector) return null;
  const causes = inspector.causes.value;
  const selection = playground.selection.value;
  const isListed = causes?.some(({ body }) => body === selection);
  const ofSelection = causes && selection && !isListed ? inspector.causeOf(selection) : undefined;
  return (
    <div class="panel causes">
      <div class="cause-views">
        <Button label="Game's view" icon="camera" look="outlined" onPress={() => playground.figure.resetView()} />
        <Button
          label="Side view"
          icon="eye"
          look="outlined"
          onPress={() => lookFromSide(playground, inspector.query)}
        />
      </div>
      <ul aria-label="Causes" aria-busy={!causes} aria-live="polite">
        {[...(ofSelection ? [ofSelection] : []), ...(causes ?? [])].map((cause) => (
          <CauseCard key={cause.kind + cause.message} cause={cause} />
        ))}
      </ul>
      {!causes && <p class="empty">Asking three…</p>}
      {causes && inspector.knowsThree && !selection && (
        <p class="empty">Select any object to see what three made of it.</p>
      )}
      {!inspector.isAsHanded.value && <p class="empty">These are about the game's scene, before your edits.</p>}
    </div>
  );
}

function CauseCard({ cause: { kind, message, body } }: { cause: Cause }) {
  const { playground, why } = useApp();
  const isSelected = body !== undefined && body === playground.selection.value;
  const choose = (name: string) => {
    playground.select(name);
    why.set({ pinned: { body: name } });
  };
  return (
    <li class={isSelected ? 'selected' : ''} data-cause={kind}>
      <div class="cause-head">
        <span class={`badge ${kind}`}>{causeWord(kind)}</span>{' '}
        {body !== undefined && playground.scene.value.get(body) && (
          <button type="button" class="name" title={`Select ${body}`} onClick={() => choose(body)}>
            {body}
          </button>
        )}
      </div>{' '}
      <p>{message.split(CODE).map((part, at) => (at % 3 === 2 && part ? <Code key={at} text={part} /> : part))}</p>
    </li>
  );
}

/** A long call may break after a dot. */
function Code({ text }: { text: string }) {
  return <code>{text.split(/(?<=\.)/).flatMap((word, at) => [word, <wbr key={at} />])}</code>;
}

/** From the game's camera a picking ray is a dot. This shows its length. */
function lookFromSide({ figure }: Playground, name: string | undefined): void {
  const query = figure.live?.queries.find((each) => each.name === name);
  if (!query || !isCast(query)) return;
  const { origin, direction } = query;
  const reach = figure.results[query.name].hit?.distance || distance(origin, figure.view.target) || 1;
  const across = cross(direction, [0, 1, 0]);
  const side = length(across) > 0.01 ? normalize(across) : perpendiculars(direction)[0];
  const target = addScaled(origin, direction, 0.6 * reach);
  figure.view = { target, position: addScaled(addScaled(target, side, 1.7 * reach), [0, 1, 0], 0.5 * reach) };
}
