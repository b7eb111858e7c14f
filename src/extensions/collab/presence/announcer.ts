import type { Awareness } from 'y-protocols/awareness';
import type { Editor, EditorEvent } from '../../../core/index.js';
import { Viewports } from '../../../elements/shared/viewports.js';
import type { Box, SceneGeometry } from '../../../render/index.js';
import { boxAround, rounded, roundedBox } from './boxes.js';
import { OwnGesture } from './own-gesture.js';
import type { User } from './person.js';
import { FIELD, isSmall, MAX_ACTORS, type Draft, type Selected, type State } from './state.js';

/** Milliseconds between two messages. */
const INTERVAL = 50;
/** A finished step may take a longer way than its preview, which stays up meanwhile. */
const LINGER = 300;

function selectedIn(editor: Editor, geometry?: SceneGeometry): Selected | undefined {
  const { selection, sceneId, live } = editor.view.state;
  const count = selection.size;
  if (!count || live) return undefined;
  const listed = count <= MAX_ACTORS && {
    actors: [...selection.idsIn(sceneId)],
    templates: [...selection.idsIn(null)],
    count,
  };
  if (listed && isSmall(listed)) return listed;
  const box = boxAround(selection.idsIn(editor.scope), geometry);
  return { actors: [], templates: [], count, box };
}

function viewOf({
  camera,
  clientWidth,
  clientHeight,
}: HTMLElementTagNameMap['scene-viewport']): Box {
  const { x, y, zoom } = camera;
  const [across, down] = [clientWidth / zoom / 2, clientHeight / zoom / 2];
  return roundedBox({ minX: x - across, minY: y - down, maxX: x + across, maxY: y + down });
}

/** Tells the room where this editor's user is and what they do, at a bounded rate. */
export class Announcer {
  readonly gesture: OwnGesture;
  readonly #editor: Editor;
  readonly #awareness: Awareness;
  readonly #identify: () => { user: User; following: number | undefined };
  /** These cost what is selected, so they are kept while only the pointer moves. */
  #work: { selected: Selected | undefined; draft: Draft | undefined } | undefined;
  #sent: string | undefined;
  #isPaused = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lingering: ReturnType<typeof setTimeout> | undefined;

  constructor(
    editor: Editor,
    awareness: Awareness,
    identify: () => { user: User; following: number | undefined },
  ) {
    this.#editor = editor;
    this.#awareness = awareness;
    this.#identify = identify;
    this.gesture = new OwnGesture(editor);
  }

  /** Nothing is sent meanwhile, for an offline provider would queue each move of the pointer. */
  set paused(isPaused: boolean) {
    this.#isPaused = isPaused;
    this.repeat();
  }

  hear(event: EditorEvent): void {
    if (event.type === 'change') {
      if (event.origin === 'remote') return;
      if (event.origin === 'commit') {
        this.#lingering = setTimeout(() => this.#endGesture(), LINGER);
      } else if (event.origin !== 'preview' || this.#lingering) this.#endGesture();
      if (event.origin === 'preview') this.gesture.add(event.change);
    } else if (event.type === 'view') {
      if (event.keys.includes('sceneId') || event.keys.includes('templateId')) this.#endGesture();
      else if (!event.keys.includes('selection') && !event.keys.includes('live')) return;
    } else if (event.type === 'open') this.#endGesture();
    else return;
    this.#work = undefined;
    this.update();
  }

  /** Sends the state soon, if it has changed. */
  update(): void {
    this.#timer ??= setTimeout(() => this.#send(), INTERVAL);
  }

  /** Sends the state soon, changed or not. Those who saw this editor leave ignore the last one. */
  repeat(): void {
    this.#sent = undefined;
    this.update();
  }

  /** Leaves the room. */
  stop(): void {
    clearTimeout(this.#timer);
    clearTimeout(this.#lingering);
    this.#awareness.setLocalStateField(FIELD, undefined);
  }

  #endGesture(): void {
    clearTimeout(this.#lingering);
    this.#lingering = this.#work = undefined;
    this.gesture.clear();
    this.update();
  }

  #send(): void {
    this.#timer = undefined;
    if (this.#isPaused) return;
    const { user, following } = this.#identify();
    const fields = { user, [FIELD]: { ...this.#state(), following } };
    const text = JSON.stringify(fields);
    if (text === this.#sent) return;
    this.#sent = text;
    this.#awareness.setLocalState({ ...this.#awareness.getLocalState(), ...fields });
  }

  #state(): State {
    const editor = this.#editor;
    const { sceneId, templateId, live } = editor.view.state;
    // The camera and the pointer of a running game say nothing about the level.
    const viewport = live ? undefined : editor.service(Viewports).active;
    const { geometry, pointer } = viewport ?? {};
    this.#work ??= { selected: selectedIn(editor, geometry), draft: this.gesture.draft(geometry) };
    return {
      sceneId,
      templateId,
      view: viewport?.clientWidth ? viewOf(viewport) : undefined,
      pointer: pointer && { x: rounded(pointer.x), y: rounded(pointer.y) },
      ...this.#work,
    };
  }
}
