import { signal } from '@preact/signals';
import { createRef } from 'preact';
import type { LabController, LabFrame } from '../../../lab-kit/lab.js';
import { mount } from '../../../lab-kit/mount.js';
import { toDegrees } from '../../../math/angles.js';
import { messageOf } from '../../../platform/message.js';
import type { Sketch } from '../../../render/sketch.js';
import { ARENA_PYTHON } from '../../../scripting/arena/help.js';
import { type Failure, HANDS_OFF } from '../../../scripting/arena/protocol.js';
import { CodeEditor } from '../../../scripting/editor.js';
import { pageKeepsLabs } from '../../../storage/index.js';
import { levelOf, readScriptLink } from '../../../storage/script-text.js';
import { type ArenaControls, addControls } from './controls.js';
import { Dashboard, gaugesOf, type Notice } from './dashboard.js';
import type { openDriverInput } from './driver-input.js';
import { Effects } from './effects.js';
import { FollowCamera } from './follow-camera.js';
import { originalOf, sourceOf } from './levels.js';
import { drawLevel } from './picture.js';
import { Run, STEPS_A_SECOND } from './run.js';
import type { ScriptStore } from './script-store.js';
import { Workbench } from './workbench.js';

type ReadInput = Awaited<ReturnType<typeof openDriverInput>>;

/** In characters. */
const OUTPUT_KEPT = 20_000;

/** The arena lab: which script is open, its run, and the controls of both. */
export class Game implements LabController {
  readonly #frame: LabFrame;
  readonly #readInput: ReadInput;
  readonly #scriptStore: ScriptStore;
  readonly #editor: CodeEditor;
  readonly #controls: ArenaControls;
  readonly #gauges = signal(gaugesOf(null));
  readonly #notice = signal<Notice | null>(null);
  readonly #output = signal('');
  readonly #isRunning = signal(false);
  #run: Run | null = null;
  #camera = new FollowCamera();
  #effects = new Effects();
  /** The reader took over by driving, so the next run gives the wheel back to the script. */
  #tookOver = false;
  /** The scene that the editor is showing. */
  #shown = '';

  constructor(frame: LabFrame, readInput: ReadInput, scriptStore: ScriptStore) {
    this.#frame = frame;
    this.#readInput = readInput;
    this.#scriptStore = scriptStore;
    this.#controls = addControls(frame, {
      level: (level) => {
        scriptStore.open(level);
        this.#showScript();
      },
      step: () => this.#stepOnce(),
    });

    const runAndDrive = () => {
      this.#startByHand();
      frame.focus();
    };
    const editorHolder = createRef<HTMLDivElement>();
    mount(frame, 'hud', <Dashboard gauges={this.#gauges} notice={this.#notice} onStart={runAndDrive} />);
    mount(
      frame,
      'panel',
      <Workbench
        isRunning={this.#isRunning}
        output={this.#output}
        editorHolder={editorHolder}
        onRun={runAndDrive}
        onStop={() => this.#stop()}
        onRestore={() => this.#restore()}
      />,
    );
    this.#editor = new CodeEditor({
      parent: editorHolder.current as HTMLElement,
      label: 'Level script, in Python',
      extensions: ARENA_PYTHON,
      onChange: (source) => {
        scriptStore.edit(source);
        this.#shown = scriptStore.scene;
      },
      onRun: () => this.#startByHand(),
    });
    this.sceneChanged();
    // The playground reads its own address.
    if (pageKeepsLabs()) return;
    addEventListener('hashchange', () => this.#readAddress(), { signal: frame.signal });
    void this.#readAddress();
  }

  sceneChanged(): void {
    if (this.#scriptStore.isChanging || this.#scriptStore.scene === this.#shown) return;
    this.#scriptStore.receive(this.#scriptStore.scene);
    this.#showScript();
  }

  update(seconds: number): void {
    const { restart, ...input } = this.#readInput();
    const levelCopy = this.#run?.levelCopy;
    if (restart) this.#start();
    if (!levelCopy || restart) return;
    if (
      levelCopy.frame.hasDriver &&
      this.#controls.scriptDrives.value &&
      (input.throttle || input.steering || input.brake)
    ) {
      this.#controls.scriptDrives.value = false;
      this.#tookOver = true;
    }
    const levelSeconds = seconds * 2 ** this.#controls.pace.value;
    this.#run?.advance(levelSeconds, { ...input, scriptDrives: this.#controls.scriptDrives.value });
    this.#frame.view = this.#camera.follow(levelCopy, levelSeconds, this.#frame.size);
  }

  draw(sketch: Sketch): void {
    const levelCopy = this.#run?.levelCopy;
    if (levelCopy) drawLevel(sketch, levelCopy, this.#effects);
    this.#gauges.value = gaugesOf(this.#run);
    this.#controls.scriptDrives.hidden = !levelCopy?.frame.hasDriver;
  }

  /** R is read here and not with the driving input, since the loop rests once a run has ended. It never starts a first run. */
  key({ code, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): boolean {
    if (code !== 'KeyR' || ctrlKey || metaKey || altKey || !this.#run) return false;
    if (!repeat) this.#startByHand();
    return true;
  }

  values() {
    const { at, angle } = this.#run?.levelCopy?.carPose ?? {};
    return { position: at, heading: angle === undefined ? null : String(Math.round(toDegrees(angle))) };
  }

  dispose(): void {
    this.#run?.stop();
    this.#editor.dispose();
  }

  /** Only our own examples, unchanged, run without a click. */
  #showScript({ canUndo = false } = {}): void {
    const { scene, isGuest } = this.#scriptStore;
    const level = levelOf(scene);
    const source = sourceOf(scene);
    const isOriginal = source === originalOf(level);
    this.#stop();
    this.#run = null;
    this.#clear();
    this.#shown = scene;
    this.#controls.level.value = isGuest && !isOriginal ? '' : level;
    this.#controls.scriptDrives.value = true;
    if (canUndo) this.#editor.replace(source);
    else this.#editor.text = source;
    if (isOriginal) this.#start();
    else if (isGuest) this.#tell('plain', 'This script came from a link. Read it, and run it when you are ready.');
  }

  #restore(): void {
    // After a script from a link, the editor starts a new history, so that undo cannot overwrite the reader's level.
    const canUndo = !this.#scriptStore.isGuest;
    this.#scriptStore.restore();
    this.#showScript({ canUndo });
  }

  async #readAddress(): Promise<void> {
    try {
      const scene = await readScriptLink(location.hash);
      if (scene === undefined || this.#frame.signal.aborted) return;
      this.#scriptStore.receive(scene);
      this.#showScript();
    } catch (error) {
      this.#tell('fault', messageOf(error));
    }
  }

  #startByHand(): void {
    this.#start();
    this.#frame.playing = true;
  }

  #start(): void {
    const frame = this.#frame;
    this.#run?.stop();
    this.#clear();
    if (this.#tookOver) this.#controls.scriptDrives.value = true;
    this.#tookOver = false;
    this.#camera = new FollowCamera();
    this.#effects = new Effects();
    this.#run = new Run(this.#editor.text, {
      framed: (levelCopy) => {
        this.#effects.note(levelCopy);
        this.#output.value = (this.#output.value + levelCopy.frame.output).slice(-OUTPUT_KEPT);
        // The loop is not there to move the camera before it starts, or while it is paused.
        if (!frame.playing || !frame.animating)
          frame.view = this.#camera.follow(levelCopy, 1 / STEPS_A_SECOND, frame.size);
        frame.animating = true;
      },
      failed: (failure) => this.#fail(failure),
    });
    frame.animating = false;
    this.#isRunning.value = true;
    frame.redraw();
  }

  #fail({ message, line }: Failure): void {
    this.#tell('fault', line === null ? message : `Line ${line}: ${message}`);
    if (line !== null) this.#editor.showError(line, message);
    this.#stop();
  }

  #stop(): void {
    this.#run?.stop();
    this.#isRunning.value = false;
    this.#frame.animating = false;
    this.#frame.redraw();
  }

  #stepOnce(): void {
    this.#frame.playing = false;
    this.#run?.stepOnce({ ...HANDS_OFF, scriptDrives: this.#controls.scriptDrives.value });
  }

  #tell(tone: Notice['tone'], text: string): void {
    this.#notice.value = { tone, text };
  }

  #clear(): void {
    this.#notice.value = null;
    this.#output.value = '';
    this.#editor.clearError();
  }
}
