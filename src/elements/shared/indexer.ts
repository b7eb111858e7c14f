import type { Editor } from '../../core/editor/editor.js';
import { WorkQueue } from '../../core/work-queue.js';

/** A smaller scene is indexed within a frame, by the first edit that needs it. */
const MANY_ACTORS = 10_000;

/** Indexes the scene that is shown in the background, so that the first edits need not. */
export class Indexer {
  static readonly serviceKey = 'scene-elements/Indexer';
  readonly #editor: Editor;
  readonly #queue = new WorkQueue();

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.subscribe((event) => {
      const isNewScene = event.type === 'view' && event.keys.includes('sceneId');
      if (isNewScene || event.type === 'open') this.#start();
    });
    this.#start();
  }

  #start(): void {
    const { project, view } = this.#editor;
    const tree = project.tree(view.state.sceneId ?? null);
    this.#queue.clear();
    // The first frame comes first.
    if (tree.size > MANY_ACTORS) this.#queue.add(tree.buildIndexes(), 200 + tree.size / 500);
  }
}
