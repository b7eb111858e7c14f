import type { IconNode } from 'lucide';
import type { Editor } from '../core/editor/editor.js';
import type { Gesture } from '../core/history/gesture.js';
import type { Point } from '../core/resolve/matrix.js';
import type { Overlays } from '../render/overlays.js';
import type { SceneGeometry } from '../render/scene-geometry.js';
import type { Camera } from '../render/scene-display.js';

/** A mouse, pen, finger or the keyboard's cursor, as a viewport reports it. */
export interface PointerInput {
  /** CSS pixels from the centre of the view. */
  readonly screen: Point;
  readonly shift?: boolean;
  readonly alt?: boolean;
  /** Ctrl or Cmd. */
  readonly mod?: boolean;
  readonly touch?: boolean;
}

/** `x` and `y` are in the world. */
export interface ToolPointer extends PointerInput, Point {}

/** What a tool shows over the scene. `cursor` is a CSS cursor. */
export interface Feedback extends Pick<
  Overlays,
  'hover' | 'marquee' | 'ghost' | 'selection' | 'handles' | 'dimmed' | 'paint'
> {
  readonly cursor?: string;
}

export interface ToolContext {
  readonly editor: Editor;
  readonly geometry: SceneGeometry;
  camera: Camera;
  /** The view's width and height in CSS pixels. */
  readonly viewSize: Point;
  /** The edit of this press. Releasing makes it one undo step, and Escape takes it back. */
  gesture(label: string): Gesture;
}

/** What happens between a press and its end: `click`, or `move`s and `drop`, or `cancel`. */
export interface Press {
  click?(pointer: ToolPointer): void;
  move?(pointer: ToolPointer): Feedback | void;
  drop?(pointer: ToolPointer): void;
  cancel?(): void;
}

/** A mode of the viewport. An error that it throws cancels the press and is shown to the user. */
export interface Tool {
  readonly id: string;
  /** Text, or a key of the string table. */
  readonly label: string;
  /** SVG elements in a square of 24, as lucide has them. Without one, the label is shown. */
  readonly icon?: IconNode;
  /** A key such as `w` or `Shift+w`. */
  readonly shortcut?: string;
  readonly cursor?: string;
  /** True for a tool that never edits, which is then offered while read-only and in play mode. */
  readonly viewOnly?: boolean;
  /** What it shows wherever the pointer is. `hover` and `move` add to that. */
  show?(context: ToolContext): Feedback | void;
  hover?(pointer: ToolPointer, context: ToolContext): Feedback | void;
  press(pointer: ToolPointer, context: ToolContext): Press | void;
  /** Takes the right button, which then opens no menu. */
  rightPress?(pointer: ToolPointer, context: ToolContext): Press | void;
  doubleClick?(pointer: ToolPointer, context: ToolContext): void;
}
