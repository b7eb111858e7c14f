import type { Editor } from '../core/editor/editor.js';
import type { TargetSet } from '../core/editor/target-set.js';
import type { Gesture } from '../core/history/gesture.js';
import type { Point } from '../core/resolve/matrix.js';
import type { SceneGeometry } from '../render/scene-geometry.js';
import type { Camera } from '../render/scene-display.js';
import { announce } from './announce.js';
import { CENTRE, distance, toWorld } from './camera.js';
import { pointerTool } from './pointer-tool.js';
import { currentBrush, templateTool } from './template-tool.js';
import type { Feedback, PointerInput, Press, Tool, ToolContext, ToolPointer } from './tool.js';
import { Tools } from './tools.js';
import { nudge } from './transforms.js';

/** How many CSS pixels a click may wander. */
const CLICK_SLACK = 3;
const TAP_SLACK = 10;
/** How many CSS pixels an arrow key pans. */
const PAN_STEP = 32;
/** Nudges of one selection are one undo step while no more milliseconds than this part them. */
const NUDGE_PAUSE = 500;

interface DrivenView {
  camera: Camera;
  /** In CSS pixels. */
  readonly size: Point;
}

interface Pressed {
  readonly start: PointerInput;
  readonly selection: TargetSet;
  press?: Press | void;
  /** Set once the pointer has left the place where it went down. */
  feedback?: Feedback;
  /** The selection as the tool last left it. */
  held?: TargetSet;
}

interface Nudge {
  readonly gesture: Gesture;
  readonly selection: TargetSet;
  /** When its key came up. */
  end?: number;
}

/** Feeds one viewport's input to the active tool: idle, pressed, dragging, and idle again. */
export class ToolDriver implements ToolContext {
  readonly #view: DrivenView;
  #standIn: Tool | undefined;
  #input: PointerInput | undefined;
  #pressed: Pressed | undefined;
  #gesture: Gesture | undefined;
  #lastNudge: Nudge | undefined;

  constructor(
    readonly editor: Editor,
    readonly geometry: SceneGeometry,
    view: DrivenView,
  ) {
    this.#view = view;
  }

  get camera(): Camera {
    return this.#view.camera;
  }

  set camera(camera: Camera) {
    this.#view.camera = camera;
  }

  get viewSize(): Point {
    return this.#view.size;
  }

  get tool(): Tool {
    return this.#standIn ?? this.editor.service(Tools).active;
  }

  /** Undefined while the pointer is elsewhere. */
  get input(): PointerInput | undefined {
    return this.#input;
  }

  get isPressed(): boolean {
    return !!this.#pressed;
  }

  /** Whether the pointer has left the place where it went down. */
  get isDragging(): boolean {
    return !!this.#pressed?.feedback;
  }

  /** The middle of the view stands in for a pointer that is elsewhere. */
  get pointer(): ToolPointer {
    const input = this.input ?? { screen: CENTRE };
    return { ...input, ...toWorld(this.camera, input.screen) };
  }

  get feedback(): Feedback {
    const { tool } = this;
    const feedback = this.#pressed?.feedback ?? (this.input && tool.hover?.(this.pointer, this));
    return { cursor: tool.cursor, ...tool.show?.(this), ...feedback };
  }

  readonly gesture = (label: string): Gesture =>
    (this.#gesture ??= this.editor.beginGesture(label));

  /** Notes where the pointer is and which keys are down. Undefined says that it has left. */
  pointAt(input: PointerInput | undefined): void {
    this.#input = input;
  }

  /** Has a tool take the active one's place, as the hand does while Space is down. */
  useInstead(tool: Tool | undefined): void {
    this.#standIn = tool;
  }

  press(tool = this.tool, how: 'press' | 'rightPress' = 'press'): void {
    this.cancel();
    this.commit();
    const start = this.pointer;
    const pressed: Pressed = (this.#pressed = { start, selection: this.editor.selection });
    this.#guard(() => (pressed.press = tool[how]?.(start, this)));
    pressed.held = this.editor.selection;
  }

  /** Call it after the pointer or the camera has moved. */
  move(): void {
    const pressed = this.#standingPress();
    if (!pressed) return;
    const { pointer } = this;
    const slack = pointer.touch ? TAP_SLACK : CLICK_SLACK;
    if (!pressed.feedback && distance(pointer.screen, pressed.start.screen) <= slack) return;
    this.#guard(() => (pressed.feedback = pressed.press?.move?.(pointer) ?? {}));
    pressed.held = this.editor.selection;
  }

  release(): void {
    const pressed = this.#standingPress();
    if (!pressed) return;
    // The press is over first, so that a tool which now hands over to another cancels nothing.
    this.#pressed = undefined;
    try {
      pressed.press?.[pressed.feedback ? 'drop' : 'click']?.(this.pointer);
    } catch (error) {
      this.#takeBack(pressed);
      throw error;
    }
    this.commit();
  }

  click(tool = this.tool): void {
    this.press(tool);
    this.release();
  }

  /** Follows the second click. What it edits is an undo step of its own. */
  doubleClick(): void {
    try {
      this.tool.doubleClick?.(this.pointer, this);
    } finally {
      this.commit();
    }
  }

  /** Takes back all that the press has done. Returns whether there was one. */
  cancel(): boolean {
    const pressed = this.#pressed;
    if (pressed) this.#takeBack(pressed);
    return !!pressed;
  }

  /** Ends the gesture of a held arrow key. */
  commit(): void {
    if (this.#pressed) return;
    const gesture = this.#gesture;
    this.#gesture = undefined;
    gesture?.commit();
    // Time spent on a large selection is no pause of the user's.
    if (this.#lastNudge) this.#lastNudge.end ??= performance.now();
  }

  /** Nudges the selection, or else moves the view, whose middle is the keyboard's cursor. */
  arrow({ x, y }: Point, isLarge: boolean): void {
    const { editor, tool, camera } = this;
    if (this.#pressed) return;
    const step = isLarge ? editor.view.state.gridStep : 1;
    const offset = { x: x * step, y: y * step };
    if (tool === pointerTool && nudge(this, offset, () => this.#nudgeGesture())) return;
    const brush = tool === templateTool ? currentBrush(this) : undefined;
    const stride = (axis: 'x' | 'y'): number =>
      (brush?.pitch[axis] ?? PAN_STEP / camera.zoom) * (isLarge ? 4 : 1);
    const wanted = { x: camera.x + x * stride('x'), y: camera.y + y * stride('y') };
    this.camera = { ...camera, ...wanted };
    this.#input = { screen: CENTRE };
    const at = brush?.aim(wanted) ?? wanted;
    announce(editor, 'viewport.point', { x: Math.round(at.x), y: Math.round(at.y) });
  }

  /** A press ends when another writer deletes what it holds. */
  #standingPress(): Pressed | undefined {
    const { project, selection } = this.editor;
    const held = this.#pressed?.held;
    if (held && held !== selection && [...held].some((target) => !project.get(target)))
      this.cancel();
    return this.#pressed;
  }

  #nudgeGesture(): Gesture {
    if (this.#gesture) return this.#gesture;
    const { selection } = this.editor;
    const last = this.#lastNudge;
    const isRepeat = last?.selection === selection && performance.now() - last.end! <= NUDGE_PAUSE;
    const gesture = this.editor.beginGesture('move', isRepeat ? { continues: last.gesture } : {});
    this.#lastNudge = { gesture, selection };
    return (this.#gesture = gesture);
  }

  #takeBack(pressed: Pressed): void {
    const { editor } = this;
    const gesture = this.#gesture;
    this.#pressed = this.#gesture = undefined;
    gesture?.cancel();
    if (gesture) editor.select(pressed.selection.filter((target) => !!editor.project.get(target)));
    pressed.press?.cancel?.();
  }

  #guard(step: () => unknown): void {
    try {
      step();
    } catch (error) {
      this.cancel();
      throw error;
    }
  }
}
