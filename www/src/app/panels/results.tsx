import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { asSentence, counted } from '../../lab-kit/words.js';
import { KINDS, type Overlap, type QueryResult, readKey, type SceneHit, type SceneSlide } from '../../scene/index.js';
import { formatPrecise } from '../state/rounding.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';
import { Icon, iconOfKind } from '../ui/icons.js';
import { nearestMiss } from './nearest-miss.js';

/** More than this waits behind a button, so that a drag in a crowded scene stays quick. */
const PAGE = 10;

const CAST_WORDS = { verb: 'hits', nothing: 'misses', noun: 'hit' };
const OVERLAP_WORDS = { verb: 'overlaps', nothing: 'overlaps nothing', noun: 'overlap' };

/** For the kinds of query that have no direction. */
const OWN_WORDS: Record<string, typeof CAST_WORDS | undefined> = {
  closest: { ...CAST_WORDS, verb: 'is nearest to', nothing: 'finds nothing' },
  overlap: OVERLAP_WORDS,
  point: { ...CAST_WORDS, verb: 'is in', nothing: 'is outside' },
  polygon: OVERLAP_WORDS,
  disc: OVERLAP_WORDS,
  distance: { ...CAST_WORDS, verb: 'to', nothing: 'needs two bodies' },
  move: { verb: 'meets', nothing: 'has no body that it can move', noun: 'contact' },
};

/** A cast's hit also says whether it started inside. */
const isOverlap = ({ depth, inside }: SceneHit) => depth !== undefined && inside === undefined;
const mainNumberOf = (hit: SceneHit) => (isOverlap(hit) ? (hit.depth ?? 0) : hit.distance);

export function ResultsPanel() {
  const { playground } = useApp();
  const results = playground.results.value;
  const selection = playground.selection.value;
  const scene = playground.scene.value;
  const overlaps = (selection && playground.figure.live?.overlaps(selection)) || [];

  const lab = playground.lab.value;
  const whenEmpty = lab ? 'This lab shows its answers with the picture.' : 'Add a ray, and what it hits shows here.';

  const isPlanarBody = (name: string) => KINDS[scene.get(name)?.kind ?? 'ray'].planar === 'body';
  // The selected query is always on the first page.
  const names = Object.keys(results).filter((name) => results[name].hit || !isPlanarBody(name));
  const selected = names.indexOf(selection ?? '');
  if (selected >= PAGE) names.unshift(...names.splice(selected, 1));

  return (
    <div class={`panel results ${names.length === 1 ? 'steady' : ''}`}>
      {names.length + overlaps.length === 0 && <p class="empty">{whenEmpty}</p>}
      <Paged items={names}>
        {(name) => (
          <QueryCard
            key={name}
            name={name}
            kind={scene.get(name)?.kind ?? 'ray'}
            result={results[name]}
            brief={selection !== null && selection !== name && names.length > 1}
            explainsMiss={selection === name || names.length === 1}
          />
        )}
      </Paged>
      <Paged items={overlaps}>{(overlap) => <OverlapCard key={overlap.body} overlap={overlap} />}</Paged>
    </div>
  );
}

function Paged<T>({ items, children }: { items: readonly T[]; children(item: T, index: number): ComponentChildren }) {
  const shown = useSignal(PAGE);
  return (
    <>
      {items.slice(0, shown.value).map(children)}
      {items.length > shown.value && (
        <Button
          label={`Show more (${items.length - shown.value} left)`}
          onPress={() => {
            shown.value = 4 * shown.value;
          }}
        />
      )}
    </>
  );
}

function NameButton({ name, tone }: { name: string; tone: 'query' | 'hit' }) {
  const { playground } = useApp();
  return (
    <button type="button" class={`name ${tone}`} title={`Select ${name}`} onClick={() => playground.select(name)}>
      {name}
    </button>
  );
}

interface QueryCardProps {
  name: string;
  kind: string;
  result: QueryResult;
  /** One line, to leave room for the selection's numbers. */
  brief: boolean;
  /** Explaining is slow, so only one query does it. */
  explainsMiss: boolean;
}

function QueryCard({ name, kind, result: { hit, hits, slide }, brief, explainsMiss }: QueryCardProps) {
  const { figure, scene } = useApp().playground;
  const item = scene.value.get(name);
  const [first] = (item && readKey<string[] | undefined>(item, 'between')) ?? [];
  const own = OWN_WORDS[kind];
  const { verb, nothing, noun } = own ?? CAST_WORDS;
  return (
    <article class="result" aria-label={name}>
      <div class="result-head">
        <Icon name={iconOfKind(kind)} />
        <p>
          <NameButton name={name} tone="query" />{' '}
          {!hit && (slide ? 'meets nothing' : <span class="miss">{nothing}</span>)}
          {hits.length > 1 && `has ${counted(hits.length, noun)}`}
          {hit && hits.length === 1 && (
            <>
              {first && (
                <>
                  from <NameButton name={first} tone="hit" />{' '}
                </>
              )}
              {hit.inside && !own ? 'starts inside' : verb} <NameButton name={hit.body} tone="hit" />
            </>
          )}
        </p>
        {brief && hit && <span class="number">{formatPrecise(mainNumberOf(hit))}</span>}
        {!own && !KINDS[kind].planar && (
          <Button label={`Look along ${name}`} icon="eye" iconOnly onPress={() => figure.lookAlong(name)} />
        )}
      </div>
      {explainsMiss && !brief && !hit && <NearestMiss name={name} />}
      {!brief && slide && <SlideNumbers slide={slide} />}
      {!brief && hits.length > 1 && <HitList hits={hits} />}
      {!brief && hit && hits.length === 1 && <HitNumbers hit={hit} />}
    </article>
  );
}

function NearestMiss({ name }: { name: string }) {
  const { live } = useApp().playground.figure;
  const verdict = live && nearestMiss(live, name);
  const body = verdict && live.nameOf(verdict.body);
  if (!body) return null;
  return (
    <p class="nearest-miss">
      The nearest is <NameButton name={body} tone="hit" />: {verdict.message}.
    </p>
  );
}

function SlideNumbers({ slide }: { slide: SceneSlide }) {
  return (
    <>
      <p class="muted">{asSentence(slide.message)}</p>
      <dl class="numbers">
        <Row label="End" values={slide.position} />
      </dl>
    </>
  );
}

function HitList({ hits }: { hits: readonly SceneHit[] }) {
  return (
    <Paged items={hits}>
      {(hit, index) => (
        <details key={index} class="hit-row">
          <summary>
            <Icon name="chevron" />
            <span class="name hit">{hit.body}</span>
            <span class="number">{formatPrecise(mainNumberOf(hit))}</span>
          </summary>
          <HitNumbers hit={hit} />
        </details>
      )}
    </Paged>
  );
}

function HitNumbers({ hit }: { hit: SceneHit }) {
  return (
    <dl class="numbers">
      {!isOverlap(hit) && <Row label="Distance" values={[hit.distance]} />}
      {(hit.inside || isOverlap(hit)) && hit.depth !== undefined && <Row label="Depth" values={[hit.depth]} />}
      {hit.points && <Row label="From" values={hit.points[0]} />}
      <Row label={hit.points ? 'To' : 'Point'} values={hit.point} />
      {hit.normal && <Row label="Normal" values={hit.normal} />}
      {hit.triangle !== undefined && (
        <div>
          <dt>Triangle</dt>
          <dd>
            <span class="number">{hit.triangle} </span>
            {hit.frontFace !== undefined && <span class="muted">{hit.frontFace ? 'front face' : 'back face'}</span>}
          </dd>
        </div>
      )}
      {hit.barycentric && <Row label="Weights" values={hit.barycentric} />}
    </dl>
  );
}

function OverlapCard({ overlap: { mover, body, depth, point, normal } }: { overlap: Overlap }) {
  return (
    <article class="result" aria-label={`${mover} and ${body}`}>
      <div class="result-head">
        <Icon name="collide" />
        <p>
          <NameButton name={mover} tone="query" /> overlaps <NameButton name={body} tone="hit" />
        </p>
      </div>
      <dl class="numbers">
        <Row label="Depth" values={[depth]} />
        <Row label="Point" values={point} />
        <Row label="Normal" values={normal} />
      </dl>
    </article>
  );
}

/** Pointing at a number shows all of its digits. */
function Row({ label, values }: { label: string; values: readonly number[] }) {
  const scale = Math.hypot(...values);
  return (
    <div class={label.toLowerCase()}>
      <dt>{label}</dt>
      <dd>
        {values.map((value, index) => (
          <span key={index} class="number" title={String(value)}>
            {formatPrecise(value, scale)}{' '}
          </span>
        ))}
      </dd>
    </div>
  );
}
