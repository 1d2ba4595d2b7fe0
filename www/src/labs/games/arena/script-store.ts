import type { LabFrame } from '../../../lab-kit/lab.js';
import { pageKeepsLabs } from '../../../storage/index.js';
import { ARENA, FIRST_LEVEL, type Level, levelOf, levelScene, withScript } from '../../../storage/script-text.js';
import type { Session } from '../../../storage/session.js';
import { hashOf, isAt } from '../../../storage/work.js';
import { Workspace } from '../../../storage/workspace.js';
import { originalOf } from './levels.js';

const HOME = { lab: ARENA };

/**
 * The reader's version of each level. The script is part of the scene, which the playground keeps like any other.
 * On another page this class keeps it, in the same database.
 */
export class ScriptStore {
  #workspace: Workspace | undefined;
  #isChanging = false;

  constructor(
    private readonly frame: LabFrame,
    private readonly session: Session,
  ) {}

  get scene(): string {
    return this.frame.live.scene.text;
  }

  /** Whether the scene is changing because this class changed it. */
  get isChanging(): boolean {
    return this.#isChanging;
  }

  /** Whether the script came by a link or with the page, and so is none of the reader's levels. */
  get isGuest(): boolean {
    return (this.#workspace?.work ?? this.session.latest)?.link !== undefined;
  }

  /** Takes a scene that the page gave. Outside the playground, the reader's edits to that scene come back. */
  receive(text: string): void {
    if (pageKeepsLabs()) return;
    const place = text === levelScene(FIRST_LEVEL) ? HOME : { ...HOME, link: hashOf(text) };
    this.#workspace = new Workspace(this.session, place, { text });
    const kept = this.#workspace.work.text;
    if (kept !== this.scene) this.#change(() => this.frame.edit(kept));
  }

  edit(source: string): void {
    const text = withScript(this.scene, source === originalOf(levelOf(this.scene)) ? undefined : source);
    this.#workspace?.edit({ text });
    this.#change(() => this.frame.edit(text));
  }

  open(level: Level): void {
    const kept = this.session.find((work) => isAt(work, HOME) && levelOf(work.text) === level);
    this.#load(kept?.work.text ?? levelScene(level), level);
  }

  /** Goes back to the level's own script. The reader's stays among the saved scenes. */
  restore(): void {
    const level = levelOf(this.scene);
    if (this.isGuest) this.open(level);
    else this.#load(levelScene(level), level);
  }

  #load(text: string, level: Level): void {
    this.#workspace?.load(HOME, { text });
    this.#change(() => this.frame.load(text, level));
  }

  #change(change: () => void): void {
    this.#isChanging = true;
    try {
      change();
    } finally {
      this.#isChanging = false;
    }
  }
}
