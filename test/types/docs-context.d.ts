// What an example in the docs may use without saying where it comes from.
import type { Editor, SceneEditor } from 'scene-elements';

declare global {
  const editor: Editor;
  const element: SceneEditor;
}
