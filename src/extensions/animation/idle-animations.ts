import type { Config, Editor, SceneDelta, SceneSource } from '../../core/index.js';
import { Poses } from '../../render/index.js';
import { AnimationRun } from '../../runtime/index.js';
import { everyFrame } from './clock.js';
import { despiteFaults, Puppets } from './model/puppet.js';

const POSES_NAME = 'idle-animations';

interface Playing {
  readonly config: Config;
  readonly run: AnimationRun;
  readonly puppets: Puppets;
}

export const prefersStillness = (): boolean =>
  matchMedia('(prefers-reduced-motion: reduce)').matches;

/** Plays the initial state of each animated actor while editing: `editor.service(IdleAnimations)`. */
export class IdleAnimations {
  static readonly serviceKey = 'scene-elements/IdleAnimations';
  readonly #editor: Editor;
  /** By the animated actor's id. */
  readonly #playing = new Map<string, Playing>();
  #source: SceneSource | undefined;
  #stopClock: (() => void) | undefined;
  #leaveSource: (() => void) | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** Off by default. Nothing moves while the user prefers reduced motion. */
  get enabled(): boolean {
    return !!this.#stopClock;
  }

  set enabled(enabled: boolean) {
    this.#stopClock?.();
    this.#stopClock = enabled ? everyFrame((seconds) => this.#step(seconds)) : undefined;
    if (!enabled) this.#follow(undefined);
  }

  #step(seconds: number): void {
    const editor = this.#editor;
    const { scope } = editor;
    const { live, templateId } = editor.view.state;
    if (scope === undefined || live || prefersStillness()) return this.#follow(undefined);
    this.#follow(editor.resolver(scope, templateId));

    const held = this.#heldStill(editor.selection.idsIn(scope));
    const pose = new Map();
    for (const [id, { run, puppets }] of this.#playing) {
      if (held(id)) continue;
      despiteFaults(() => run.advance(seconds));
      for (const [member, actorPose] of puppets.written) pose.set(member, actorPose);
    }
    editor.service(Poses).show(POSES_NAME, { scope, pose });
  }

  /** What is being edited shows its own values: the selection, and all above and under it. */
  #heldStill(selected: ReadonlySet<string>): (id: string) => boolean {
    const lineOf = (id: string | null = null): string[] =>
      id === null ? [] : [id, ...lineOf(this.#source!.node(id)?.parentId)];
    const above = new Set([...selected].flatMap((id) => lineOf(id)));
    return (id) => above.has(id) || lineOf(id).some((each) => selected.has(each));
  }

  #follow(source: SceneSource | undefined): void {
    if (source === this.#source) return;
    this.#source = source;
    this.#playing.clear();
    this.#editor.service(Poses).show(POSES_NAME, undefined);
    this.#leaveSource?.();
    this.#leaveSource = source?.subscribe((delta) => this.#hear(delta));
    const nodes = [...(source?.children(null) ?? [])];
    for (const { id } of nodes) {
      this.#refresh(id);
      for (const child of source!.children(id)) nodes.push(child);
    }
  }

  #hear({ nodes, templates }: SceneDelta): void {
    for (const id of nodes) this.#refresh(id);
    for (const templateId of templates) {
      for (const id of this.#source!.instancesOf(templateId)) this.#refresh(id);
    }
  }

  #refresh(id: string): void {
    const source = this.#source!;
    const node = source.node(id);
    const config = node && source.component(node, 'Animatable');
    if (!config) this.#playing.delete(id);
    else if (config !== this.#playing.get(id)?.config) {
      const puppets = new Puppets(this.#editor, source);
      this.#playing.set(id, { config, puppets, run: new AnimationRun(config, puppets.get(id)) });
    }
  }
}
