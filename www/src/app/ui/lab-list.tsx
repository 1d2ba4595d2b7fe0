import { useEffect, useRef } from 'preact/hooks';
import type { LabEntry } from '../../lab-kit/lab.js';
import { LABS } from '../../labs/index.js';
import { addressOf } from '../state/address.js';
import { useApp } from './context.js';
import { Icon } from './icons.js';

const GROUPS = [...new Set(LABS.map(({ group }) => group))];

const REFERENCES = [
  { title: 'TypeScript', href: 'api/typescript/index.html' },
  { title: 'Rust', href: 'api/rust/hitlab/index.html' },
];

export function LabList() {
  const { playground } = useApp();
  const current = playground.lab.value;
  const guest = playground.guest.value;
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    // Scrolling also moves where Tab starts from, which only a lab makes good, by focusing its picture.
    if (current) list.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  const link = (lab: LabEntry | null) => (
    <a href={addressOf(lab?.id ?? null)} aria-current={lab === current && (lab || !guest) ? 'page' : undefined}>
      {!lab && <Icon name="box" />}
      {lab?.title ?? 'My scene'}
    </a>
  );
  return (
    <nav class="lab-list" aria-label="Labs" ref={list}>
      <button type="button" class="skip" onClick={() => playground.figure.focus()}>
        Skip to the picture
      </button>
      {link(null)}
      <a href="manual/index.html" target="_blank" rel="noopener">
        <Icon name="lesson" />
        Manual
      </a>
      {GROUPS.map((group) => (
        <div key={group}>
          <h2>{group}</h2>
          <ul>
            {LABS.filter((lab) => lab.group === group).map((lab) => (
              <li key={lab.id}>{link(lab)}</li>
            ))}
          </ul>
        </div>
      ))}
      {import.meta.env.VITE_HAS_REFERENCES && (
        <div>
          <h2>API reference</h2>
          <ul>
            {REFERENCES.map(({ title, href }) => (
              <li key={href}>
                <a href={href} target="_blank" rel="noopener">
                  {title}
                </a>
              </li>
            ))}
          </ul>
        </div>
      )}
    </nav>
  );
}
