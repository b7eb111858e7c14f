import { expect, fixture, nextFrame, oneEvent } from '@open-wc/testing';
import { limits, ProjectError, type SceneEditor } from '../../../src/index.js';
import {
  answer,
  catchDownloads,
  DEMO,
  find,
  findAll,
  mount,
  openPage,
  projectText,
  replace,
  ROCK,
  rockName,
  until,
  urlOf,
} from './rig.js';

const failure = (element: SceneEditor) =>
  element.loadComplete.then(
    () => expect.fail('It loaded'),
    (error) => error,
  );

/** Requests wait until the test answers them. */
function holdRequests() {
  const requests = new Map<string, (response: Response) => void>();
  replace(window, 'fetch', (url: string) => new Promise((resolve) => requests.set(url, resolve)));
  return requests;
}

describe('<scene-editor> loading', () => {
  it('starts an empty project with one scene, at a usable size', async () => {
    const element = await fixture<SceneEditor>('<scene-editor></scene-editor>');
    await element.loadComplete;
    expect(JSON.parse(element.value).scenes).to.have.length(1);
    expect(element.dirty).to.equal(false);
    expect((await find(element, 'scene-viewport')).offsetHeight).to.be.above(400);
  });

  it('gives its viewport at once, built in or among its children', async () => {
    const root = await fixture('<div></div>');
    root.innerHTML = '<scene-editor></scene-editor><scene-editor><scene-viewport>';
    const [whole, arranged] = root.querySelectorAll('scene-editor');
    expect(whole.viewport!.editor).to.equal(whole.editor);
    expect(arranged.viewport).to.equal(arranged.firstElementChild);
  });

  it('has a width where its parent gives it none', async () => {
    const element = await mount('<div style="display: flex"><scene-editor></scene-editor></div>');
    expect(element.offsetWidth).to.be.above(900);
  });

  it('loads src, with assets from the folder beside it and nowhere else', async () => {
    const element = await fixture<SceneEditor>(`<scene-editor src="${DEMO}"></scene-editor>`);
    await element.loadComplete;
    expect(element.value).to.equal(await (await fetch(DEMO)).text());
    const { assets } = element.editor;
    expect(await assets.url('ship.png')).to.equal(`${location.origin}/demo/game/assets/ship.png`);
    expect((await assets.url('../systems.js').catch((error) => error)).key).to.equal(
      'asset.blocked',
    );
    element.assets = '/art';
    expect(await assets.url('ship.png')).to.equal(`${location.origin}/art/ship.png`);
  });

  it('gives a project from value no way to the page’s own URLs', async () => {
    const { editor } = await mount();
    expect(await editor.assets.url('logout').catch((error) => error)).to.be.instanceOf(
      ProjectError,
    );
  });

  it('shows the scene that is named', async () => {
    const element = await mount('<scene-editor scene="two"></scene-editor>');
    expect(element.editor.scope).to.equal('two');
    element.scene = 'one';
    expect(element.editor.scope).to.equal('one');
  });

  it('reads inline JSON, and still shows the whole editor', async () => {
    const element = await fixture<SceneEditor>(
      `<scene-editor><script type="application/json">${projectText()}</script></scene-editor>`,
    );
    await element.loadComplete;
    expect(rockName(element)).to.equal('Rock');
    await find(element, 'scene-viewport');
  });

  it('waits for the parser to finish the inline JSON', async () => {
    const page = await openPage('<script type="module" src="/src/index.ts"></script>');
    const text = projectText();
    page.document.open();
    page.document.write(`<body><scene-editor><script type="application/json">${text.slice(0, 40)}`);
    const element = page.document.querySelector('scene-editor');
    const loaded = element.loadComplete;
    await nextFrame();
    page.document.write(
      `${text.slice(40)}</script><scene-viewport></scene-viewport></scene-editor>`,
    );
    page.document.close();
    await loaded;
    await element.updateComplete;
    expect(element.value).to.equal(text);
    expect(element.shadowRoot.querySelector('scene-toolbar')).to.equal(null);
  });

  it('honours properties that were set before the upgrade', async () => {
    const element: any = document.implementation.createHTMLDocument().createElement('scene-editor');
    const strings = { 'editor.resizeExplorer': 'Breite' };
    Object.assign(element, { value: projectText(), readonly: true, scene: 'two', strings });
    (await fixture('<div></div>')).append(element);
    expect(rockName(element)).to.equal('Rock');
    expect(element.editor.readonly).to.equal(true);
    expect(element.editor.scope).to.equal('two');
    await find(element, '[aria-label=Breite]');
  });

  it('shows how much has arrived', async () => {
    const element = await mount();
    const requests = holdRequests();
    element.src = 'big.json';
    await until(() => requests.size);
    const { readable, writable } = new TransformStream();
    requests.get('big.json')!(new Response(readable, { headers: { 'content-length': '40' } }));
    void writable.getWriter().write(new Uint8Array(10));
    await find(element, 'progress[value="0.25"]');
  });

  it('shows that it is loading before it parses a large file', async () => {
    const element = await mount();
    const padded = (name: string) => projectText(name).padEnd(21_000_000);
    const shownOver = new Set();
    const watcher = new MutationObserver(() => {
      if (element.shadowRoot!.querySelector('progress')) shownOver.add(rockName(element));
    });
    watcher.observe(element.shadowRoot!, { childList: true, subtree: true });
    await element.openFiles([new File([padded('Dropped')], 'big.json')]);
    await until(() => !element.shadowRoot!.querySelector('progress'));
    expect([[...shownOver], rockName(element)]).to.eql([['Rock'], 'Dropped']);

    element.src = urlOf(padded('Fetched'));
    await element.loadComplete;
    expect(rockName(element)).to.equal('Fetched');
    watcher.disconnect();
  });

  it('never lets a slow earlier load replace a later one', async () => {
    const element = await mount();
    const requests = holdRequests();
    element.src = 'slow.json';
    const early = element.loadComplete;
    await until(() => requests.size);
    element.src = 'quick.json';
    await until(() => requests.size === 2);
    requests.get('quick.json')!(new Response(projectText('Quick')));
    await early;
    const slow = new Response(projectText('Slow'));
    requests.get('slow.json')!(slow);
    await until(() => slow.bodyUsed);
    await new Blob([projectText()]).arrayBuffer();
    await nextFrame();
    expect(rockName(element)).to.equal('Quick');
  });

  it('obeys src and value over unsaved edits', async () => {
    const element = await mount();
    element.editor.rename(ROCK, 'Edited');
    element.value = projectText();
    expect(rockName(element)).to.equal('Rock');
    element.editor.rename(ROCK, 'Edited');
    element.src = urlOf(projectText('Next'));
    await element.loadComplete;
    expect([rockName(element), element.dirty]).to.eql(['Next', false]);
  });

  const faults: [string, () => string, string][] = [
    ['an HTTP status', () => '/no/such/file.json', '404'],
    ['an HTML page', () => urlOf('<!doctype html><p>Sign in'), 'HTML page'],
    ['an empty file', () => urlOf(''), 'empty'],
    ['a file cut short', () => urlOf(projectText().slice(0, 90)), 'cut short'],
    ['Latin-1', () => urlOf('{"scenes":[],"note":"caf', new Uint8Array([0xe9]), '"}'), 'not UTF-8'],
    ['a failed request', () => `blob:${location.origin}/gone`, 'could not be fetched'],
  ];
  for (const [fault, src, words] of faults) {
    it(`names ${fault}, and keeps the open project`, async () => {
      const element = await mount();
      element.editor.rename(ROCK, 'Edited');
      const event = oneEvent(element, 'error');
      element.src = src();
      const error = await failure(element);
      expect(error).to.be.instanceOf(ProjectError);
      expect(error.message).to.include(words);
      expect((await event).detail).to.equal(error);
      await find(element, '[role=alert]', words);
      expect([rockName(element), element.editor.canUndo]).to.eql(['Edited', true]);
    });
  }

  it('leaves no unhandled rejection to a page that only reads loadComplete', async () => {
    const page = await openPage(`<script type="module" src="/src/index.ts"></script>`);
    const reasons: unknown[] = [];
    page.addEventListener('unhandledrejection', (event: any) => reasons.push(event.reason));
    page.document.body.innerHTML = '<scene-editor src="/no.json" components="/no.json">';
    const element = page.document.querySelector('scene-editor');
    void element.loadComplete;
    await element.loadComplete.catch(() => {});
    // Rejections are reported in order.
    page.eval('Promise.reject("last")');
    await until(() => reasons.includes('last'));
    expect(reasons).to.eql(['last']);
  });

  it('refuses too large a file without reading it', async () => {
    const element = await mount();
    let isCancelled = false;
    const body = new ReadableStream({ cancel: () => void (isCancelled = true) });
    const headers = { 'content-length': `${limits.textLength + 1}` };
    replace(window, 'fetch', async () => new Response(body, { headers }));
    element.src = 'huge.json';
    expect((await failure(element)).key).to.equal('limit.textLength');
    expect(isCancelled).to.equal(true);
  });

  it('stops reading an endless answer at the limit', async () => {
    const element = await mount();
    const chunk = new Uint8Array(10_000_000);
    const body = new ReadableStream({ pull: (stream) => stream.enqueue(chunk) });
    replace(window, 'fetch', async () => new Response(body));
    element.src = 'endless.json';
    expect((await failure(element)).key).to.equal('limit.textLength');
  });

  it('keeps the open project’s assets when the next src fails, and can try again', async () => {
    const element = await fixture<SceneEditor>(`<scene-editor src="${DEMO}"></scene-editor>`);
    await element.loadComplete;
    element.src = '/other/data.json';
    await failure(element);
    expect(element.editor.assets.base).to.include('/demo/game/assets/');
    replace(window, 'fetch', async () => new Response(projectText()));
    await answer(element, 'Try again');
    await until(() => rockName(element));
    expect(element.editor.assets.base).to.include('/other/assets/');
  });

  it('saves a byte order mark back, byte for byte', async () => {
    const file = new Blob(['\uFEFF', projectText('Камень').replaceAll('\n', '\r\n'), '\r\n']);
    const element = await mount();
    element.src = urlOf(file);
    await element.loadComplete;
    const downloads = catchDownloads();
    await element.save();
    expect(new Uint8Array(await downloads[0].bytes)).to.eql(
      new Uint8Array(await file.arrayBuffer()),
    );
  });

  it('defines the components at a URL, and names what is wrong with them', async () => {
    const element = await mount();
    element.components = urlOf('[{"name":"Door","fields":{"open":{"kind":"boolean"}}}]');
    await element.loadComplete;
    expect(element.editor.components.get('Door')).to.have.property('name', 'Door');
    element.components = urlOf('[{"name":"Lamp"}]');
    expect((await failure(element)).message).to.include('fields');
    await find(element, '[role=alert]', 'component definitions');
  });

  it('passes the host’s limits and asset hooks to the editor', async () => {
    const element = await mount(
      '<scene-editor tools="hand, template" tabs="templates" editable-components=""></scene-editor>',
    );
    const allowed = { tools: ['hand', 'template'], tabs: ['templates'], components: [] };
    expect(element.editor.view.state.allowed).to.eql(allowed);
    element.assetProvider = { resolve: (path) => `/media/${path}` };
    expect(await element.editor.assets.url('a.png')).to.equal('/media/a.png');
  });

  it('when lazy, fetches and builds nothing until it is on screen', async () => {
    const requests = holdRequests();
    const root = await fixture(`<div>
      <scene-editor src="near.json" loading="lazy" style="height: 100vh"></scene-editor>
      <div style="height: 20px"></div>
      <scene-editor src="far.json" loading="lazy"></scene-editor>
    </div>`);
    const far = root.querySelectorAll('scene-editor')[1];
    await until(() => requests.has('near.json'));
    expect([...requests.keys()]).to.eql(['near.json']);
    expect(findAll(far, 'scene-viewport')).to.have.length(0);
    far.scrollIntoView();
    await until(() => requests.has('far.json'));
    requests.get('far.json')!(new Response(projectText()));
    await far.loadComplete;
    await find(far, 'scene-viewport');
    scrollTo(0, 0);
  });
});
