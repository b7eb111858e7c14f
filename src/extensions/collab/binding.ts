import type { Doc, Transaction, YMapEvent } from 'yjs';
import {
  causeText,
  ProjectError,
  type Change,
  type Editor,
  type EditorEvent,
} from '../../core/index.js';
import { changeTo, SharedProject } from '../../core/sharing/index.js';
import { deletionNotice, rescueNotice } from './notices.js';
import { cellsIn, hasProject, writeCells } from './shared-doc.js';
import { collabStrings } from './strings.js';

/**
 * A binding is `waiting` for the document to hold a project and for the user to let go of unsaved work.
 * It is `opening` until it has heard its own `open`, since events before that are another project's.
 */
type Phase = 'waiting' | 'opening' | 'joined' | 'ended';

export interface BindingHost {
  /** Whether all that was written to the document has reached a server. */
  isDelivered(): boolean;
  /** The user has opened another project. */
  left(): void;
}

/** Keeps an editor's project the one that a document holds. */
export class Binding {
  readonly #editor: Editor;
  readonly #doc: Doc;
  readonly #host: BindingHost;
  readonly #stops: (() => void)[] = [];
  #phase: Phase = 'waiting';
  /** Undefined while the document cannot be read. */
  #shared: SharedProject | undefined;
  #fault: ProjectError | undefined;
  #hasAsked = false;

  constructor(editor: Editor, doc: Doc, host: BindingHost) {
    this.#editor = editor;
    this.#doc = doc;
    this.#host = host;
  }

  start(): void {
    const cells = cellsIn(this.#doc);
    const observe = ({ keysChanged }: YMapEvent<unknown>, { origin }: Transaction): void => {
      if (origin !== this) this.#receive(keysChanged);
    };
    cells.observe(observe);
    this.#stops.push(
      () => cells.unobserve(observe),
      this.#editor.subscribe((event) => this.#hear(event)),
      // An edit that the document cannot take would be lost.
      this.#editor.guard(() => {
        if (this.#fault && this.#phase !== 'waiting') throw this.#fault;
      }),
    );
    this.#receive([]);
  }

  /** Edits count as unsaved only until they are delivered, so that only then is leaving asked about. */
  markKept(): void {
    const editor = this.#editor;
    const isShared = this.#phase === 'joined' && this.#shared && !editor.inGesture;
    if (isShared && editor.dirty && this.#host.isDelivered()) editor.markKept();
  }

  end(): void {
    this.#phase = 'ended';
    for (const stop of this.#stops) stop();
    this.#editor.report('collab', undefined);
  }

  #receive(keys: Iterable<string>): void {
    if (this.#phase === 'waiting' && !hasProject(this.#doc)) return;
    const shared = this.#shared;
    const received = shared && this.#attempt(() => shared.receive(keys));
    if (!shared) this.#read();
    if (this.#phase === 'waiting') return this.#joinIfFree();
    if (!received) return this.#catchUp();
    const notice =
      rescueNotice(shared.project, received.rescues) ??
      deletionNotice(this.#editor, received.change);
    this.#editor.mirror(received.change);
    if (notice) this.#editor.notify(notice);
  }

  #read(): void {
    const like = this.#editor.project;
    this.#shared = this.#attempt(() => new SharedProject(cellsIn(this.#doc), { like }));
    if (!this.#shared || !this.#fault) return;
    this.#fault = undefined;
    this.#editor.report('collab', undefined);
  }

  /** A document that passes a limit, or is of a newer format, is read afresh after each update. */
  #attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      const message = new ProjectError(
        'collab.unreadable',
        { cause: causeText(error) },
        { strings: collabStrings, cause: error },
      );
      if (!this.#fault) this.#editor.notify(message, 'error');
      this.#editor.report('collab', { message });
      this.#fault = message;
      this.#shared = undefined;
      return undefined;
    }
  }

  #joinIfFree(): void {
    const editor = this.#editor;
    if (this.#phase !== 'waiting' || !this.#shared) return;
    const { project } = this.#shared;
    if (this.#shared.equals(editor.project)) {
      // Whoever shares the project that they have open keeps its file, its assets and their history.
      this.#phase = 'joined';
      editor.report('collab', undefined);
      this.#editor.mirror(changeTo(editor.project, project));
      this.markKept();
    } else if (this.#hasUnsavedWork()) {
      this.#askOnce();
    } else {
      this.#phase = 'opening';
      editor.open(project);
    }
  }

  /** A converted copy counts as unsaved from the start, but holds no work until it is edited. */
  #hasUnsavedWork(): boolean {
    const { dirty, project, canUndo, assets } = this.#editor;
    return (dirty && (!project.imported || canUndo)) || assets.held.unsaved.length > 0;
  }

  /** Problems goes on saying it, for a user who puts the question off. */
  #askOnce(): void {
    if (this.#hasAsked) return;
    this.#hasAsked = true;
    const message = { key: 'collab.unsaved' };
    this.#editor.notify(message);
    this.#editor.report('collab', { message });
    this.#editor.request({ action: 'save-or-discard' });
  }

  /** The page's own project only stands in for the shared one, however late it comes. */
  #rejoin(): void {
    this.#phase = 'waiting';
    this.#shared = undefined;
    this.#hasAsked = false;
    this.#receive([]);
  }

  #hear(event: EditorEvent): void {
    if (this.#phase === 'waiting') {
      const mayBeFree = ['open', 'status', 'change'].includes(event.type);
      if (mayBeFree && !this.#hasUnsavedWork()) this.#joinIfFree();
    } else if (event.type === 'open') {
      if (this.#phase === 'opening') this.#phase = 'joined';
      else if (event.fromPage) this.#rejoin();
      else this.#host.left();
    } else if (event.type === 'status') {
      this.markKept();
    } else if (event.type === 'change' && this.#phase === 'joined') {
      const { change, origin, label } = event;
      const isMirrored = origin === 'remote' && label === 'mirror';
      if (origin !== 'preview' && origin !== 'cancel' && !isMirrored) this.#share(change);
      this.markKept();
    }
  }

  #share(change: Change): void {
    const shared = this.#shared;
    if (!shared) return;
    const isInStep = [...change.records].every(([scope, edits]) =>
      [...edits].every(([id, { before }]) => shared.project.tree(scope).get(id) === before),
    );
    const result = this.#attempt(() => shared.share(change));
    if (!result) return this.#receive([]);
    this.#editor.mirror(result.correction);
    writeCells(this.#doc, result.writes, this);
    // An update came between the edit and its event, and may have covered it.
    if (!isInStep) queueMicrotask(() => this.#catchUp());
  }

  /** Compares every record, so it is only for when the changes cannot be followed one by one. */
  #catchUp(): void {
    if (this.#phase === 'ended' || !this.#shared) return;
    this.#editor.mirror(changeTo(this.#editor.project, this.#shared.project));
  }
}
