import { fixture, html, nextFrame, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import {
  defineComponent,
  Editor,
  parseProject,
  serializeProject,
} from '../../../src/core/index.js';
import type { ActorInspector } from '../../../src/elements/actor-inspector/actor-inspector.js';
import '../../../src/elements/actor-inspector/define.js';

export const transform = (offsetX = 0, offsetY = 0) => ({
  name: 'Transform',
  config: { offsetX, offsetY, rotation: 0, scaleX: 1, scaleY: 1 },
});
export const node = (id: string, components: object[], more = {}) => ({
  id,
  name: id,
  components,
  children: [],
  ...more,
});
export const actor = (id: string) => ({ scene: 'level', actor: id });

const sprite = { src: 'crate.png', width: 10, height: 12, color: '#ff0000', opacity: 1 };

/** Three rocks, a variant's instance, and a plain actor `a` with the given components. */
export function sample(components: object[] = [], actors: object[] = []) {
  return JSON.stringify({
    scenes: [
      {
        id: 'level',
        name: 'Level',
        actors: [
          node('a', [transform(1, 2), ...components]),
          node('r1', [transform(10, 20)], { templateId: 'Rock' }),
          node('r2', [transform(30, 40)], { templateId: 'Rock' }),
          node('r3', [transform(50, 60)], { templateId: 'Rock' }),
          node('m1', [transform()], { templateId: 'Mossy' }),
          ...actors,
        ],
      },
      { id: 'menu', name: 'Menu', actors: [] },
    ],
    systems: [
      { name: 'Physics', options: { gravity: 9 } },
      { name: 'Renderer', options: { backgroundColor: '#000000' } },
    ],
    templates: [
      node('Rock', [transform(), { name: 'Sprite', config: sprite }]),
      node(
        'Mossy',
        [
          { ...transform(), own: [] },
          { name: 'Sprite', config: sprite, own: [] },
        ],
        { base: 'Rock' },
      ),
    ],
    globalOptions: [
      {
        name: 'sorting',
        options: { order: 'bottomRight', layers: [{ id: 'l', name: 'default' }] },
      },
    ],
    startSceneId: 'level',
  });
}

const nameOf = (element: Element) =>
  element.getAttribute('aria-label') ?? element.textContent!.trim().replace(/\s+/g, ' ');

/** An inspector that is driven as a user would: by accessible names, with real mouse and keys. */
export class InspectorPage {
  static async open(text = sample(), selection: any[] = [actor('a')], components: any[] = []) {
    const editor = new Editor(parseProject(text), { components });
    editor.assets.base = `${location.origin}/demo/game/assets/`;
    editor.select(selection);
    const form = await fixture<HTMLFormElement>(
      html`<form><actor-inspector .editor=${editor}></actor-inspector><button>Send</button></form>`,
    );
    const page = new InspectorPage(editor, form.querySelector('actor-inspector')!);
    page.element.style.height = '660px';
    await page.settle();
    return page;
  }

  constructor(
    readonly editor: Editor,
    readonly element: ActorInspector,
  ) {}

  get root() {
    return this.element.shadowRoot!;
  }

  get text() {
    return this.root.querySelector<HTMLElement>('.panel')!.innerText;
  }

  get focused() {
    return this.root.activeElement && nameOf(this.root.activeElement);
  }

  get saved() {
    return serializeProject(this.editor.project);
  }

  state(id: string, component: string) {
    return this.editor.componentStates(actor(id)).find(({ name }) => name === component);
  }

  config(id: string, component: string): any {
    return this.state(id, component)?.config;
  }

  async settle() {
    await this.element.updateComplete;
    await nextFrame();
  }

  /** `path` is the names of groups, then of the control. A name that ends in `*` is a prefix. */
  find(...path: string[]): HTMLInputElement | undefined {
    let within: ParentNode | undefined = this.root;
    path.forEach((name, index) => {
      const selector =
        index < path.length - 1 ? '[role=group]' : 'input, select, textarea, button, .item';
      within = [...(within?.querySelectorAll(selector) ?? [])].find((element) =>
        name.endsWith('*')
          ? nameOf(element).startsWith(name.slice(0, -1))
          : nameOf(element) === name,
      );
    });
    return within as HTMLInputElement | undefined;
  }

  async get(...path: string[]) {
    await waitUntil(() => this.find(...path), `No ${path.join(' > ')}`, { timeout: 10_000 });
    return this.find(...path)!;
  }

  centre(element: Element): [number, number] {
    element.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  }

  async click(...path: string[]) {
    await sendMouse({ type: 'click', position: this.centre(await this.get(...path)) });
    await this.settle();
  }

  async press(...keys: string[]) {
    for (const key of keys) {
      const [press, modifier] = key.split('+').reverse();
      if (modifier) await sendKeys({ down: modifier });
      await sendKeys({ press });
      if (modifier) await sendKeys({ up: modifier });
    }
    await this.settle();
  }

  /** Replaces a field's text, and leaves the focus in it. */
  async type(path: string | string[], text: string) {
    await this.click(...[path].flat());
    (this.root.activeElement as HTMLInputElement).select();
    await sendKeys({ type: text });
    await this.settle();
  }

  async enter(path: string | string[], text: string) {
    await this.type(path, text);
    await this.press('Enter');
  }

  /** Types in the picker that has just opened, and takes its first match. */
  async choose(text: string) {
    await waitUntil(() => this.root.activeElement?.role === 'combobox', 'No picker', {
      timeout: 10_000,
    });
    await sendKeys({ type: text });
    await this.press('Enter');
  }

  /** Steps a closed select with the arrow keys. */
  async step(name: string, key = 'ArrowDown') {
    (await this.get(name)).focus();
    await this.press(key);
  }
}

/** Selects actor `a` with a Gun of this config and, given another config, actor `b` too. */
export function openWith(fields: any, config: object, other?: object) {
  const others = other ? [node('b', [transform(), { name: 'Gun', config: other }])] : [];
  return InspectorPage.open(
    sample([{ name: 'Gun', config }], others),
    other ? [actor('a'), actor('b')] : [actor('a')],
    fields ? [defineComponent('Gun', fields)] : [],
  );
}
