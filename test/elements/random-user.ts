import { nextFrame } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import type { SceneEditor, SceneViewport } from '../../src/index.js';
import { randomFrom, type Random } from '../render/random-scene.js';
import { holding, isFirefox, type Spot } from './scene-viewport/rig.js';

/** What opens a window of the browser's own, which a page cannot close again. */
const NATIVE = /^(File|Save|Full screen|Export)|picker$/;
const TEXTS = ['0', '-3', '2,5', '64', '1e9', '', 'x', '#f80', '__proto__', '<b>', '{}', 'Sprite'];
const VIEW_KEYS = `v v t t h z f Shift+F n Enter Shift+Enter Escape ArrowLeft Shift+ArrowDown i g c ?`;
const TREE_KEYS = `ArrowDown ArrowUp ArrowRight ArrowLeft Shift+ArrowDown Alt+ArrowUp Alt+ArrowDown
  Alt+ArrowRight Alt+ArrowLeft Home End Enter F2 Shift+F10`;
const EDIT_KEYS = 'Control+z Control+y Control+d Control+c Control+x Control+v Control+a Delete';

/** Uses an all-in-one editor with real mouse and key input. The same seed makes the same choices. */
export class RandomUser {
  /** What was done so far, to explain a failure. */
  readonly log: string[] = [];
  readonly #random: Random;

  constructor(
    readonly host: SceneEditor,
    seed: number,
  ) {
    this.#random = randomFrom(seed);
  }

  async act() {
    const gestures = this.#find('', 'dialog, .popup').length
      ? [this.#answer]
      : [
          ...[this.#clickScene, this.#dragInScene, this.#dragInScene, this.#turnWheel],
          ...[this.#clickRow, this.#clickRow, this.#openMenu, this.#openMenu, this.#dragRow],
          ...[this.#clickButton, this.#clickButton, this.#clickInspector, this.#clickInspector],
          ...[this.#dragHandle, this.#workOnOverrides, this.#workOnOverrides],
          ...[this.#enterText, this.#enterText, this.#scrub, this.#pressKeys, this.#pressKeys],
        ];
    await this.#one(gestures).call(this);
    await nextFrame();
    // Little can be edited in play mode, so the user does not stay long.
    if (this.host.editor.view.state.live && this.#below(3) === 0) await this.clickNamed('Stop');
  }

  async clickNamed(name: string) {
    await this.#click(this.#find('', 'button').find((it) => it.ariaLabel === name));
  }

  async #answer() {
    const choices = this.#find('', ':is(dialog, .popup) :is(button, .item)');
    await (choices.length && this.#below(8)
      ? this.#click(this.#one(choices))
      : this.#press('Escape'));
  }

  async #clickScene() {
    const position = this.#inScene();
    const key = this.#one([undefined, undefined, 'Shift', 'Alt']);
    this.log.push(`click ${position} ${key}`);
    await holding(key, () => sendMouse({ type: 'click', position }));
  }

  async #dragInScene() {
    const key = this.#one([undefined, undefined, 'Shift', 'Alt', 'Control']);
    const [x, y] = this.#inScene();
    const to: Spot = [x + this.#below(120) - 60, y + this.#below(120) - 60];
    const midway = this.#one(['', '', '', '', 'Escape', 'Delete', 'Control+z', 't']);
    await holding(key, () => this.#drag([x, y], to, key ? '' : midway));
  }

  /** Aims at where an upright actor's corner or rotating handle is. */
  async #dragHandle() {
    const { editor } = this.host;
    const { camera, geometry } = this.#panel('scene-viewport') as SceneViewport;
    const [id] = editor.selection.idsIn(editor.scope!);
    const box = id && geometry.branchBounds(id);
    if (!box) return;
    const turns = this.#below(2);
    const [left, top] = this.#centre(this.#canvas);
    const x = Math.round(((turns ? (box.minX + box.maxX) / 2 : box.maxX) - camera.x) * camera.zoom);
    const y = Math.round((box.minY - camera.y) * camera.zoom) - (turns ? 22 : 0);
    if (Math.hypot(x, y) < 280) await this.#drag([left + x, top + y], this.#inScene());
  }

  async #workOnOverrides() {
    const buttons = this.#find('actor-inspector', 'button').filter((it) =>
      /^(Apply|Revert|Link|Overrides|Components|From template)/.test(
        it.ariaLabel ?? it.innerText.trim(),
      ),
    );
    await this.#click(this.#one(buttons));
  }

  /** The test runner has no command for the wheel, so this alone is a synthetic event. */
  async #turnWheel() {
    const [clientX, clientY] = this.#inScene();
    const deltaY = this.#below(400) - 200;
    this.log.push(`wheel ${deltaY}`);
    this.#canvas.dispatchEvent(
      new WheelEvent('wheel', { clientX, clientY, deltaY, ctrlKey: true }),
    );
  }

  async #clickRow() {
    const key = this.#one([undefined, undefined, undefined, 'Shift', 'Control']);
    await holding(key, () => this.#click(this.#row()));
  }

  async #openMenu() {
    if (this.#below(2)) return this.#click(this.#row(), 'right');
    this.log.push('menu in the scene');
    await sendMouse({ type: 'click', position: this.#inScene(), button: 'right' });
  }

  async #dragRow() {
    const [from, onto] = [this.#row(), this.#row()];
    const to = this.#below(2) && onto ? this.#centre(onto) : this.#inScene();
    // Firefox starts no native drag from automated input.
    if (from && !isFirefox) await this.#drag(this.#centre(from), to);
  }

  async #clickButton() {
    const panel = this.#one(['scene-toolbar', 'scene-viewport', 'template-explorer']);
    await this.#click(this.#one(this.#find(panel, 'button, input[type=checkbox]')));
  }

  async #clickInspector() {
    await this.#click(this.#one(this.#find('actor-inspector', 'button, input[type=checkbox]')));
  }

  async #enterText() {
    const field = this.#one(this.#find('actor-inspector', '[part=input]:not([readonly])'));
    if (field?.localName === 'select') {
      field.focus();
      return this.#press('ArrowDown');
    }
    if (!field) return;
    await this.#click(field);
    await this.#press('Control+a');
    await this.#press('Backspace');
    const text = this.#one(TEXTS);
    this.log.push(`type ${text}`);
    if (text) await sendKeys({ type: text });
    // With no key, the next gesture meets text that is not stored yet.
    await this.#press(this.#one(['Enter', 'Enter', 'Tab', 'Escape', '']));
  }

  async #scrub() {
    const label = this.#one(this.#find('actor-inspector', '.scrub'));
    if (!label) return;
    label.scrollIntoView({ block: 'nearest' });
    const [x, y] = this.#centre(label);
    await this.#drag([x, y], [x + this.#below(60) - 30, y], this.#one(['', '', 'Escape']));
  }

  async #pressKeys() {
    const inTree = this.#below(2);
    this.#panel(inTree ? 'template-explorer' : 'scene-viewport').focus();
    await this.#press(this.#one((inTree ? TREE_KEYS : VIEW_KEYS).split(/\s+/)));
    await this.#press(this.#one(EDIT_KEYS.split(' ')));
  }

  async #press(keys: string) {
    if (!keys) return;
    this.log.push(`press ${keys}`);
    const [press, held] = keys.split('+').reverse();
    await holding(held, () => sendKeys({ press }));
  }

  async #click(element: HTMLElement | undefined, button: 'left' | 'right' = 'left') {
    if (!element) return;
    this.log.push(`${button} click on ${element.ariaLabel ?? element.textContent.trim()}`);
    element.scrollIntoView({ block: 'nearest' });
    await sendMouse({ type: 'click', position: this.#centre(element), button });
  }

  async #drag(from: Spot, to: Spot, midway = '') {
    this.log.push(`drag ${from} to ${to}`);
    await sendMouse({ type: 'move', position: from });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [from[0] + 6, from[1] + 6] });
    await sendMouse({ type: 'move', position: to });
    await this.#press(midway);
    await sendMouse({ type: 'move', position: [to[0] + 1, to[1]] });
    await sendMouse({ type: 'up' });
  }

  get #canvas() {
    return this.#find('scene-viewport', '[part~=canvas]')[0];
  }

  #inScene(): Spot {
    const [x, y] = this.#centre(this.#canvas);
    return [x + this.#below(400) - 200, y + this.#below(400) - 200];
  }

  #row() {
    const rows = this.#find('template-explorer', '[part~=row], [part~=problem]');
    const root = this.#panel('template-explorer').shadowRoot!;
    return this.#one(
      rows.filter((row) => row.contains(root.elementFromPoint(...this.#centre(row)))),
    );
  }

  #centre(element: Element): Spot {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.max(0, Math.round(y + height / 2))];
  }

  #panel(tag: string) {
    return this.host.shadowRoot!.querySelector<HTMLElement>(tag)!;
  }

  /** What can be used in one panel, or with '' in any. */
  #find(tag: string, selector: string) {
    const tags = tag || 'scene-toolbar, template-explorer, scene-viewport, actor-inspector';
    return [...this.host.shadowRoot!.querySelectorAll(tags)]
      .flatMap((panel) => [...panel.shadowRoot!.querySelectorAll<HTMLElement>(selector)])
      .filter((it) => it.checkVisibility() && !it.matches(':disabled'))
      .filter((it) => it.matches('dialog, .popup') || !NATIVE.test(it.ariaLabel ?? it.innerText));
  }

  #below(limit: number) {
    return this.#random.int(0, limit - 1);
  }

  #one<Item>(items: readonly Item[]) {
    return this.#random.pick(items);
  }
}
