import { make } from '../../../element/dom.js';
import { download } from '../../../element/download.js';
import { decodeText } from '../../../formats/text.js';
import { packLink, unpackLink } from '../../../scene/link.js';
import { ARENA_PYTHON, helpText, REFERENCE } from '../../../scripting/arena/help.js';
import type { Failure } from '../../../scripting/arena/protocol.js';
import { INSTANCES } from '../../../scripting/arena/reference.js';
import { CodeEditor } from '../../../scripting/editor.js';

/** From a file or a link. */
const MAX_SCRIPT_BYTES = 1_000_000;
const OUTPUT_KEPT = 20_000;

export interface WorkbenchListener {
  run(options: { focusPicture: boolean }): void;
  stop(): void;
  restore(): void;
  edited(source: string): void;
  /** A script has come from outside, and must wait for a click. */
  received(source: string, origin: string): void;
}

/** The script in this page's address, if there is one. Rejects with a `LinkError`. */
export async function scriptInAddress(): Promise<string | null> {
  const packed = new URLSearchParams(location.hash.slice(1)).get('script');
  return packed === null ? null : unpackLink(packed, MAX_SCRIPT_BYTES);
}

/** What is under the picture: the editor, its buttons, the output and the reference. */
export class Workbench {
  readonly editor: CodeEditor;
  readonly #listener: WorkbenchListener;
  readonly #stop: HTMLButtonElement;
  readonly #notice = make('p', { class: 'notice', role: 'status' });
  readonly #output = make('pre', {
    class: 'output',
    role: 'log',
    'aria-label': 'Output',
    'aria-live': 'off',
    tabindex: '0',
  });

  constructor(panel: HTMLElement, listener: WorkbenchListener, fileName: () => string) {
    this.#listener = listener;
    const button = (label: string, onclick: () => void, kind = '') =>
      Object.assign(make('button', { type: 'button', class: `button ${kind}` }, label), { onclick });
    const picker = make('input', { type: 'file', accept: '.py,.txt,text/*', hidden: '' });
    picker.onchange = () => this.#open(picker);
    this.#stop = button('Stop', listener.stop);
    const run = button('Run', () => listener.run({ focusPicture: true }), 'run');
    run.title = 'Run from the start (Ctrl+Enter in the editor)';
    const buttons = make(
      'div',
      { class: 'buttons' },
      run,
      this.#stop,
      button('Open', () => picker.click(), 'first-right'),
      button('Save', () => download(fileName(), this.editor.text)),
      button('Share', () => this.#share()),
      button('Restore', listener.restore),
      picker,
    );
    const code = make('div', { class: 'code' });
    panel.append(buttons, this.#notice, this.#output, code, reference());
    this.editor = new CodeEditor({
      parent: code,
      label: 'Level script, in Python',
      extensions: ARENA_PYTHON,
      onChange: listener.edited,
      onRun: () => listener.run({ focusPicture: false }),
    });
  }

  set running(running: boolean) {
    this.#stop.disabled = !running;
  }

  /** Shows one message above the editor. With no content, takes it away. */
  notify(tone: 'plain' | 'fault', ...content: (Node | string)[]): void {
    this.#notice.classList.toggle('fault', tone === 'fault');
    this.#notice.replaceChildren(...content);
  }

  showFailure({ message, line }: Failure): void {
    this.notify('fault', line === null ? message : `Line ${line}: ${message}`);
    if (line !== null) this.editor.showError(line, message);
  }

  print(text: string): void {
    if (text === '') return;
    this.#output.textContent = (this.#output.textContent + text).slice(-OUTPUT_KEPT);
    this.#output.scrollTop = this.#output.scrollHeight;
  }

  clear(): void {
    this.notify('plain');
    this.#output.replaceChildren();
    this.editor.clearError();
  }

  async #open(picker: HTMLInputElement): Promise<void> {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      if (file.size > MAX_SCRIPT_BYTES) throw new Error('it is over 1 MB, which is too long for a script');
      const source = decodeText(new Uint8Array(await file.arrayBuffer()));
      if (source.includes('\0')) throw new Error('it is not a text file');
      this.#listener.received(source, file.name);
    } catch (error) {
      this.notify('fault', `Could not open ${file.name}: ${error instanceof Error ? error.message : error}.`);
    }
    picker.value = '';
  }

  async #share(): Promise<void> {
    if (new Blob([this.editor.text]).size > MAX_SCRIPT_BYTES) {
      return this.notify('fault', 'This script is over 1 MB, which is too long for a link.');
    }
    const link = new URL(location.href);
    link.hash = new URLSearchParams({ lab: 'arena', script: await packLink(this.editor.text) }).toString();
    const field = make('input', { readonly: '', 'aria-label': 'Link to this script', value: link.href });
    this.notify('plain', 'The whole script is in this link.', field);
    field.select();
    // Where the clipboard is refused, the link is selected and ready to be copied by hand.
    navigator.clipboard?.writeText(link.href).then(
      () => field.before(' Copied.'),
      () => undefined,
    );
  }
}

function reference(): HTMLElement {
  const rows = REFERENCE.flatMap((entry) => {
    const prefix = entry.owner && `${INSTANCES[entry.owner] ?? ''}.`;
    const name = make('dt', { class: entry.owner ? 'member' : '' }, make('code', {}, prefix + entry.signature));
    return [name, make('dd', {}, ...helpText(entry))];
  });
  return make('details', { class: 'reference' }, make('summary', {}, 'What a script can use'), make('dl', {}, ...rows));
}
