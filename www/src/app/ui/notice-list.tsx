import { useEffect, useRef } from 'preact/hooks';
import type { Notice } from '../state/notices.js';
import { Button } from './button.js';
import { useApp } from './context.js';
import { Icon } from './icons.js';

const INFO_MS = 10_000;

export function NoticeList() {
  const notices = useApp().playground.notices.value;
  return (
    <div class="notices" aria-live="polite">
      {notices.map((notice) => (
        <NoticeCard key={notice.id} notice={notice} />
      ))}
    </div>
  );
}

function NoticeCard({ notice }: { notice: Notice }) {
  const { notices, dragging } = useApp().playground;
  const { id, tone, text, details = [], progress, action } = notice;
  const isWorking = progress !== undefined;
  const card = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (tone !== 'info' || isWorking) return undefined;
    // It stays for a reader who is on the way to its button, and the picture keeps its size under a drag.
    const isNeeded = () => dragging.value || card.current?.matches(':hover, :focus-within');
    const timer = setInterval(() => isNeeded() || notices.hide(id), INFO_MS);
    return () => clearInterval(timer);
  }, [notice]);

  const closeAnd = (then?: () => void) => () => {
    notices.hide(id);
    then?.();
  };
  return (
    <div ref={card} class={`notice ${tone}`} data-notice={id} role={tone === 'info' ? 'status' : 'alert'}>
      <Icon name={tone !== 'info' ? 'warning' : isWorking ? 'import' : 'check'} />
      <div class="notice-text">
        <p>{text}</p>
        {details.map((detail) => (
          <p key={detail} class="muted">
            {detail}
          </p>
        ))}
        {isWorking && <progress value={progress} aria-label={text} />}
      </div>
      {action && <Button label={action.label} look="outlined" onPress={closeAnd(action.run)} />}
      {!isWorking && <Button label="Dismiss" icon="close" iconOnly onPress={closeAnd(notice.onDismiss)} />}
    </div>
  );
}
