// What an example in the docs may use without saying where it comes from.
import type { Editor, SceneEditor, Target } from 'scene-elements';

declare global {
  const editor: Editor;
  const element: SceneEditor;
  const target: Target;
  /** A framework's store of the project's text. */
  const store: { set(text: string): void; subscribe(listener: (text: string) => void): void };
}
