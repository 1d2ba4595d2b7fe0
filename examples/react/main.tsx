import 'hitlab/element';
import type { HitLabElement } from 'hitlab/element';
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';

const SCENE = `camera at (0, 2, 9) target (0, 1, 0)
sphere ball at (0, 1, 0) radius 1
ray look from (-3, 1, 0) to (3, 1, 0)
`;

/** The reader's scene, with the end of its ray kept above the floor. */
function clamped({ scene, live }: HitLabElement): string {
  const ray = live?.queries.find(({ name }) => name === 'look');
  const end = ray?.kind === 'ray' ? ray.to : null;
  return (end && end[1] < 0 ? scene.set('look', { to: [end[0], 0, end[2]] }) : scene).text;
}

/** React owns the text. The figure and the text area both show it, and both change it. */
function Example() {
  const [text, setText] = useState(SCENE);
  const [distance, setDistance] = useState<number>();
  return (
    <>
      <h1>A figure in React</h1>
      <hit-lab
        text={text}
        caption="Drag the end of the ray. It will not go under the floor."
        readouts="none"
        onhitlab-change={(event) => setText(clamped(event.currentTarget))}
        onhitlab-results={(event) => setDistance(event.currentTarget.results.look?.hit?.distance)}
      />
      <output>{distance === undefined ? 'The ray misses.' : `The ray hits at ${distance.toFixed(2)}.`}</output>
      <p>
        <textarea aria-label="Scene" rows={4} cols={60} value={text} onChange={({ target }) => setText(target.value)} />
      </p>
    </>
  );
}

createRoot(document.querySelector('main') as HTMLElement).render(
  <StrictMode>
    <Example />
  </StrictMode>,
);
