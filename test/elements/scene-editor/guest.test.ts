import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { editorContext, Editor, type SceneEditor } from '../../../src/index.js';
import {
  asksBeforeLeaving,
  catchDownloads,
  click,
  DEMO,
  find,
  mount,
  openPage,
  press,
  projectText,
  ROCK,
  rockName,
  typeInName,
  until,
} from './rig.js';

const BUNDLE = '/dist/scene-elements.min.js';

describe('panels finding their editor', () => {
  it('binds each to its nearest editor, also when it comes first or moves', async () => {
    const root = await fixture('<div><actor-inspector for="late"></actor-inspector></div>');
    const outside = root.querySelector('actor-inspector')!;
    root.insertAdjacentHTML(
      'beforeend',
      `<scene-editor id="late"><scene-editor><scene-toolbar></scene-toolbar></scene-editor></scene-editor>`,
    );
    const [outer, inner] = root.querySelectorAll('scene-editor');
    const toolbar = root.querySelector('scene-toolbar')!;
    expect(outside.editor === outer.editor && toolbar.editor === inner.editor).to.equal(true);
    outer.append(toolbar);
    outside.for = null;
    inner.append(outside);
    expect(outside.editor === inner.editor && toolbar.editor === outer.editor).to.equal(true);
  });

  it('follows an id that is set, moved or removed after its editor connected', async () => {
    const root = await fixture(`<div><actor-inspector for="level"></actor-inspector>
      <scene-editor><p></p></scene-editor><scene-editor id="other"><p></p></scene-editor></div>`);
    const panel = root.querySelector('actor-inspector')!;
    const elements = [...root.querySelectorAll('scene-editor')];
    const shown = () => elements.findIndex(({ editor }) => editor === panel.editor);
    elements[0].id = 'level';
    expect(shown()).to.equal(0);
    elements[0].removeAttribute('id');
    expect([shown(), panel.editor.readonly, elements[0].id]).to.eql([-1, true, '']);
    elements[1].setAttribute('id', 'level');
    expect(shown()).to.equal(1);
  });

  it('follows an id that is set inside a shadow root', async () => {
    const root = (await fixture('<div></div>')).attachShadow({ mode: 'closed' });
    root.innerHTML = '<scene-toolbar for="a"></scene-toolbar><scene-editor><p></p></scene-editor>';
    const element = root.querySelector('scene-editor')!;
    element.id = 'a';
    expect(root.querySelector('scene-toolbar')!.editor === element.editor).to.equal(true);
  });

  it('goes over to an editor that arrives before the one it replaces has left', async () => {
    const old = await mount('<scene-toolbar for="a"></scene-toolbar><scene-editor id="a">');
    const toolbar = old.parentElement!.querySelector('scene-toolbar')!;
    const next = Object.assign(document.createElement('scene-editor'), { id: 'a' });
    old.after(next);
    old.remove();
    expect(toolbar.editor === next.editor).to.equal(true);
  });

  it('keeps the camera when an editor and its panels leave the page together and return', async () => {
    const element = await mount(
      '<scene-editor id="a"><p></p></scene-editor><scene-viewport for="a"></scene-viewport>',
    );
    const root = element.parentElement!;
    const viewport = root.querySelector('scene-viewport')!;
    await viewport.drawComplete;
    viewport.focus();
    await press('ArrowRight');
    const { camera } = viewport;
    const page = root.parentElement!;
    root.remove();
    await viewport.updateComplete;
    page.append(root);
    await viewport.drawComplete;
    expect(viewport.camera).to.eql(camera);
  });

  it('has drawComplete wait for the load of an editor that was assigned', async () => {
    const root = await fixture(`<div><scene-viewport></scene-viewport>
      <scene-editor><p></p></scene-editor></div>`);
    const element = root.querySelector('scene-editor')!;
    const viewport = root.querySelector('scene-viewport')!;
    viewport.editor = element.editor;
    await viewport.drawComplete;
    element.src = DEMO;
    await viewport.drawComplete;
    expect(element.editor.project.actorCount).to.be.above(0);
  });

  it('binds panels that were in the page before the script', async () => {
    const page = await openPage(`<actor-inspector for="a"></actor-inspector>
      <scene-editor id="a"><p><scene-viewport></scene-viewport></p></scene-editor>
      <script type="module" src="/src/index.ts"></script>`);
    const [inspector, element, viewport] = page.document.querySelectorAll(
      '[for], #a, scene-viewport',
    );
    expect(inspector.editor === element.editor && viewport.editor === element.editor).to.equal(
      true,
    );
  });

  it('provides its editor to any element that asks for the context', async () => {
    const element = await mount('<scene-editor><p></p></scene-editor>');
    let provided;
    const request = new Event('context-request', { bubbles: true });
    Object.assign(request, {
      context: editorContext,
      callback: (value: unknown) => (provided = value),
    });
    element.firstElementChild!.dispatchEvent(request);
    expect(provided === element.editor).to.equal(true);
  });

  it('gives bare panels one editor that saves and guards its edits', async () => {
    const root = await fixture(`<div><template-explorer></template-explorer>
      <scene-viewport></scene-viewport><actor-inspector></actor-inspector></div>`);
    const editors = new Set([...root.children].map((panel: any) => panel.editor as Editor));
    expect(editors.size).to.equal(1);
    const [editor] = editors;
    editor.createTemplate({ name: 'Bare' });
    expect(asksBeforeLeaving()).to.equal(true);
    const downloads = catchDownloads();
    root.querySelector('scene-viewport')!.focus();
    await press('Control', 's');
    await until(() => !editor.dirty);
    expect(await downloads[0].text).to.include('Bare');
    scrollTo(0, 0);
  });
});

describe('<scene-editor> as a guest', () => {
  it('gives shortcuts only to the focused editor, and none to typing', async () => {
    const style = 'style="height: 330px"';
    const first = await mount(
      `<input><scene-editor ${style}></scene-editor><scene-editor ${style}></scene-editor>`,
    );
    const second = first.nextElementSibling as SceneEditor;
    second.value = projectText();
    for (const { editor } of [first, second]) editor.createTemplate();
    const state = () =>
      [first, second].map(({ editor }) => [editor.canUndo, editor.view.state.tool]);

    await click(first.previousElementSibling!);
    await sendKeys({ type: 'h' });
    await press('Control', 'z');
    expect(state()).to.eql([
      [true, 'pointer'],
      [true, 'pointer'],
    ]);

    await click(await find(second, 'scene-viewport'));
    await sendKeys({ type: 'h' });
    await press('Control', 'z');
    expect(state()).to.eql([
      [true, 'pointer'],
      [false, 'hand'],
    ]);

    await typeInName(first, 'h');
    await sendKeys({ press: 'Delete' });
    expect([state()[0], !!rockName(first)]).to.eql([[true, 'pointer'], true]);
  });

  it('takes no edit from the keyboard when readonly', async () => {
    const element = await mount('<scene-editor readonly></scene-editor>');
    element.editor.select([ROCK]);
    (await find(element, 'scene-viewport')).focus();
    for (const keys of [['ArrowLeft'], ['Control', 'd'], ['Delete']]) await press(...keys);
    expect(element.value).to.equal(projectText());
  });

  it('breaks no rule of default-src self, and asks only for its own files', async () => {
    // Firefox does not take 'self' in a srcdoc frame to mean the parent's origin.
    const page = await openPage(
      `<meta http-equiv="Content-Security-Policy" content="default-src ${location.origin}">`,
    );
    const violations: string[] = [];
    page.addEventListener('securitypolicyviolation', (event: any) =>
      violations.push(event.effectiveDirective),
    );
    const script = Object.assign(page.document.createElement('script'), {
      type: 'module',
      src: BUNDLE,
    });
    page.document.body.innerHTML = `<scene-editor src="${DEMO}" draft="policy"></scene-editor>`;
    page.document.head.append(script);
    await page.customElements.whenDefined('scene-editor');
    const element = page.document.querySelector('scene-editor');
    await element.loadComplete;
    const { project, scope } = element.editor;
    for (const { id } of project.templates.children(null)) {
      element.editor.select([{ template: id }]);
      await ((await find(element, 'actor-inspector')) as any).updateComplete;
    }
    element.editor.select([{ scene: scope, actor: project.tree(scope).children(null)[0].id }]);
    await ((await find(element, 'scene-viewport')) as any).drawComplete;

    // Reports come in order, so one of the test's own shows that all have come.
    page.document.head.append(
      Object.assign(page.document.createElement('style'), { textContent: 'p{}' }),
    );
    await until(() => violations.length);
    expect(violations).to.eql(['style-src-elem']);
    const paths = page.performance
      .getEntriesByType('resource')
      .map(({ name }: any) => name.replace(location.origin, ''));
    expect(paths.filter((path: string) => !path.startsWith('/demo/game/assets/')).sort()).to.eql([
      DEMO,
      BUNDLE,
    ]);
  });

  it('works when loaded twice beside the host’s own Konva', async () => {
    const page = await openPage(`<script>
        var errors = [], hostKonva = (window.Konva = {});
        onerror = console.error = (error) => errors.push(String(error));
      </script>
      <script type="module">
        import * as first from '${BUNDLE}?first';
        import * as second from '${BUNDLE}?second';
        customElements.define('second-viewport', class extends second.SceneViewport {});
        window.areTwo = first.Editor !== second.Editor;
      </script>
      <scene-editor src="${DEMO}"><scene-viewport></scene-viewport><second-viewport></second-viewport></scene-editor>`);
    const element = page.document.querySelector('scene-editor');
    await element.loadComplete;
    for (const viewport of element.children) {
      await viewport.drawComplete;
      expect(viewport.editor === element.editor).to.equal(true);
    }
    expect([page.areTwo, page.Konva === page.hostKonva, [...page.errors]]).to.eql([true, true, []]);
  });
});
