import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { createProject } from '../../../src/index.js';
import {
  answer,
  asksBeforeLeaving,
  catchDownloads,
  click,
  find,
  mount,
  OLD_PROJECT,
  projectText,
  replace,
  ROCK,
  rockName,
  typeInName,
  until,
} from './rig.js';

const FORM = `<form><label for="level">Level</label><button>Send</button>
  <fieldset><scene-editor id="level" name="level"></scene-editor></fieldset></form>`;

function catchSubmits(form: HTMLFormElement) {
  const sent: unknown[] = [];
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    sent.push(new FormData(form).get('level'));
  });
  return sent;
}

describe('<scene-editor> in a form', () => {
  beforeEach(() => sessionStorage.clear());

  it('has the latest text in FormData, and serialises only when asked', async () => {
    const element = await mount(FORM);
    const expected = projectText('C');
    let printed = 0;
    const { stringify } = JSON;
    replace(
      JSON,
      'stringify',
      (...args: [any]) => ((printed += +!!args[0]?.scenes), stringify(...args)),
    );
    element.draft = 'counted';
    for (const name of ['A', 'B', 'C']) {
      element.editor.rename(ROCK, name);
      await element.updateComplete;
    }
    expect(printed).to.equal(0);
    expect(new FormData(element.form!).getAll('level')).to.eql([expected]);
    expect(printed).to.be.above(0);
    expect(element.dirty).to.equal(true);
    element.editor.markSaved();
  });

  it('counts a submit as saving', async () => {
    const element = await mount(FORM);
    const sent = catchSubmits(element.form!);
    element.editor.rename(ROCK, 'A');
    expect([asksBeforeLeaving(), element.matches(':state(dirty)')]).to.eql([true, true]);
    await click(element.form!.querySelector('button')!);
    expect(sent).to.eql([projectText('A')]);
    expect([asksBeforeLeaving(), element.matches(':state(dirty)')]).to.eql([false, false]);
  });

  it('counts form.submit() as saving, but not a read before another navigation', async function () {
    // Only the Navigation API tells such a submit from a read.
    if (!('navigation' in window)) this.skip();
    const element = await mount(FORM);
    const stay = async (leave: () => unknown) => {
      const next = new Promise((resolve) =>
        navigation.addEventListener('navigate', (event) => resolve(event.preventDefault()), {
          once: true,
        }),
      );
      leave();
      await next;
      await element.updateComplete;
    };
    element.editor.rename(ROCK, 'A');
    await stay(() => (new FormData(element.form!), location.assign('/elsewhere')));
    expect(asksBeforeLeaving()).to.equal(true);
    await stay(() => element.form!.submit());
    await until(() => !asksBeforeLeaving());
  });

  it('stays unsaved when the page cancels the submit without taking the data', async () => {
    const element = await mount(FORM);
    element.form!.onsubmit = () => false;
    element.editor.rename(ROCK, 'A');
    element.form!.requestSubmit();
    expect(element.dirty).to.equal(true);
  });

  it('submits text that is still being typed', async () => {
    const element = await mount(FORM);
    const sent = catchSubmits(element.form!);
    await typeInName(element, 'et');
    element.form!.requestSubmit();
    expect(sent).to.eql([projectText('Rocket')]);
  });

  it('does not submit on Enter in a field, nor fire input for each key', async () => {
    const element = await mount(FORM);
    const sent = catchSubmits(element.form!);
    let inputs = 0;
    element.form!.addEventListener('input', () => inputs++);
    await typeInName(element, 'et');
    await sendKeys({ press: 'Enter' });
    expect([rockName(element), sent, inputs]).to.eql(['Rocket', [], 1]);
  });

  it('resets to what the page gave', async () => {
    const element = await mount(FORM);
    element.editor.rename(ROCK, 'A');
    element.form!.reset();
    expect([element.value, element.dirty]).to.eql([projectText(), false]);
  });

  it('takes a reset back in one undo step, and fires no input for the reset', async () => {
    const element = await mount(FORM);
    const { editor } = element;
    editor.rename(ROCK, 'A');
    editor.placeInstance({ templateId: editor.createTemplate(), sceneId: 'one', x: 1, y: 2 });
    editor.deleteScene('two');
    editor.setStartScene(editor.createScene());
    const edited = element.value;
    let inputs = 0;
    element.addEventListener('input', () => inputs++);
    element.form!.reset();
    expect([element.value, inputs]).to.eql([projectText(), 0]);
    editor.undo();
    expect([element.value, element.dirty]).to.eql([edited, true]);
  });

  it('asks before a reset drops the edits to another document', async () => {
    const element = await mount(FORM);
    element.editor.open(createProject());
    element.editor.createTemplate();
    element.form!.reset();
    await answer(element, 'Cancel');
    expect(element.editor.project.templates.size).to.equal(1);
    element.form!.reset();
    await answer(element, 'Discard');
    await until(() => element.value === projectText());
  });

  it('stays unsaved on Save until the form is submitted', async () => {
    const element = await mount(FORM);
    const [sent, downloads] = [catchSubmits(element.form!), catchDownloads()];
    element.editor.rename(ROCK, 'A');
    expect(await element.save()).to.equal(false);
    await answer(element, 'Download a copy');
    await until(() => downloads.length);
    expect([sent, element.dirty]).to.eql([[], true]);
    await element.save();
    await answer(element, 'Submit');
    await until(() => !element.dirty);
    expect([sent, downloads.length]).to.eql([[projectText('A')], 1]);
  });

  it('does not offer one document’s edits on the next that the page gives', async () => {
    const element = await mount(FORM);
    element.editor.rename(ROCK, 'A');
    dispatchEvent(new Event('visibilitychange'));
    expect(sessionStorage).to.have.length(1);
    element.value = projectText('Next');
    expect(sessionStorage).to.have.length(0);
  });

  it('opens a tab’s draft of format 1', async () => {
    const items = await (await fetch('/test/fixtures/tab-draft-1.json')).text();
    const page = JSON.stringify(location.pathname + location.search).slice(1, -1);
    for (const [name, item] of Object.entries(JSON.parse(items.replaceAll('/edit', page)))) {
      sessionStorage.setItem(name, item as string);
    }
    const element = await mount(FORM);
    await answer(element, 'Restore');
    await until(() => rockName(element) === 'Boulder');
  });

  it('keeps the files that are only in the page in a tab’s draft', async () => {
    const first = await mount(FORM);
    await first.editor.assets.write('a.png', new Blob(['pixels']));
    await until(() => {
      first.editor.createScene();
      dispatchEvent(new Event('pagehide'));
      return Object.values(sessionStorage).some((item) => item.includes(btoa('pixels')));
    });
    first.remove();
    const element = await mount(FORM);
    await answer(element, 'Restore');
    await until(() => element.editor.assets.held.size);
    expect(await (await element.editor.assets.read('a.png')).text()).to.equal('pixels');
  });

  it('is left out and takes no edits while it or its fieldset is disabled', async () => {
    const element = await mount(FORM);
    for (const control of [element, element.closest('fieldset')!]) {
      control.disabled = true;
      await element.updateComplete;
      expect([element.editor.editable, new FormData(element.form!).has('level')]).to.eql([
        false,
        false,
      ]);
      control.disabled = false;
      await element.updateComplete;
      expect([element.editor.editable, new FormData(element.form!).has('level')]).to.eql([
        true,
        true,
      ]);
    }
  });

  it('when required, is invalid until there is something in it', async () => {
    const element = await mount(FORM, '');
    element.required = true;
    expect([element.validity.valueMissing, element.form!.checkValidity()]).to.eql([true, false]);
    element.editor.createTemplate();
    expect(element.form!.checkValidity()).to.equal(true);
    element.form!.reset();
    expect(element.validity.valueMissing).to.equal(true);
  });

  it('takes the focus from its label', async () => {
    const element = await mount(FORM);
    await click(element.labels[0] as Element);
    expect(element.shadowRoot!.activeElement?.localName).to.equal('scene-viewport');
  });

  it('never submits or saves an empty project in place of one that has not loaded', async () => {
    const form = await fixture<HTMLFormElement>(
      '<form><scene-editor name="level" src="/no/such.json"></scene-editor></form>',
    );
    const element = form.querySelector('scene-editor')!;
    element.addEventListener('save', () => expect.fail('It offered the empty project'));
    const state = async () => [
      form.checkValidity(),
      new FormData(form).has('level'),
      await element.save(),
    ];
    expect(await state()).to.eql([false, false, false]);
    await element.loadComplete.catch(() => {});
    expect(await state()).to.eql([false, false, false]);

    // What is made meanwhile can only be downloaded.
    const downloads = catchDownloads();
    element.editor.createTemplate();
    expect([...(await state()), downloads.length]).to.eql([false, false, true, 1]);
    element.editor.open(createProject());
    expect(form.checkValidity()).to.equal(true);
    form.reset();
    expect(await state()).to.eql([false, false, false]);

    element.src = null;
    expect(form.checkValidity()).to.equal(true);
  });

  it('does not save one level as the next, which is on its way', async () => {
    const element = await mount(FORM);
    replace(window, 'fetch', () => new Promise(() => {}));
    element.src = 'next.json';
    expect([element.checkValidity(), await element.save()]).to.eql([false, false]);
  });

  it('loads though lazy and far away, since the form needs its text', async () => {
    const form = await fixture(`<form style="margin-top: 5000px">
      <scene-editor name="level" loading="lazy" src="/demo/game/data.json"></scene-editor></form>`);
    await form.querySelector('scene-editor')!.loadComplete;
    expect(new FormData(form as HTMLFormElement).get('level')).to.include('Outpost');
  });

  it('never sends a converted project over its original', async () => {
    const element = await mount(FORM, OLD_PROJECT);
    const sent = catchSubmits(element.form!);
    element.form!.requestSubmit();
    expect([sent, element.dirty]).to.eql([[OLD_PROJECT], true]);

    element.editor.createTemplate();
    expect(element.validationMessage).to.include('copy');
    const downloads = catchDownloads();
    element.addEventListener('save', (event) => event.preventDefault());
    await element.save();
    expect(downloads[0].name).to.equal('data-converted.json');
    expect(new FormData(element.form!).get('level')).to.equal(OLD_PROJECT);
  });

  it('shows what was converted', async () => {
    const element = await mount(FORM, OLD_PROJECT);
    await answer(element, 'Details');
    const dialog = await find(element, 'dialog', 'Converted');
    const { converted, kept } = element.editor.project.imported!;
    await until(() => dialog.querySelectorAll('li').length === converted.length + kept.length);
  });
});
