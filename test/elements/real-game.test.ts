import { expect, fixture, nextFrame } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { resolveScene, type SceneEditor } from '../../src/index.js';
import { dachaBuilds, expectSameActors } from '../support/dacha.js';
import { allBuilt } from '../support/projects.js';
import { describeReal, realUrl } from '../support/real-projects.js';
import { clickOn, press, until } from './scene-viewport/rig.js';

const GAME = 'gmtk-jam-2026';

describeReal('a real game, by mouse and keys alone', () => {
  it('is opened, built on, recoloured, overridden, pruned, restored and saved for dacha', async () => {
    const host = await fixture<SceneEditor>(
      `<scene-editor ephemeral style="height: 700px" src="${realUrl(GAME, 'data.json')}"></scene-editor>`,
    );
    await host.loadComplete;
    const { editor } = host;
    const panel = (tag: string) => host.shadowRoot!.querySelector(tag)!;
    const find = async (tag: string, selector: string, name = '') => {
      const search = () =>
        [...panel(tag).shadowRoot!.querySelectorAll<HTMLElement>(selector)].find((it) =>
          (it.ariaLabel ?? it.innerText).trim().startsWith(name),
        );
      await until(search);
      search()!.scrollIntoView({ block: 'nearest' });
      await nextFrame();
      return search()!;
    };
    const click = async (...args: Parameters<typeof find>) => clickOn(await find(...args));
    const enterColour = async (colour: string) => {
      await click('actor-inspector', '[aria-label=Mesh] input:not([type=color])', 'Color');
      await press('Control+a');
      await sendKeys({ type: colour });
      await press('Enter');
    };

    await click('template-explorer', '[role=treeitem]', 'Level 1');
    const sceneId = editor.scope!;
    expect(editor.project.scenes.get(sceneId)!.name).to.equal('Level 1');
    const template = editor.project.templates
      .children(null)
      .find((it) => it.name === 'Light Obstacle')!;
    const obstacles = () => allBuilt(editor, sceneId).filter((it) => it.templateId === template.id);
    const colours = () => obstacles().map(({ components }) => components.Mesh['color']);
    const existing = obstacles().length;

    await click('scene-toolbar', 'button', 'Template');
    (await find('scene-toolbar', 'select')).focus();
    await sendKeys({ type: 'Light O' });
    const viewport = panel('scene-viewport') as HTMLElementTagNameMap['scene-viewport'];
    await viewport.drawComplete;
    const { x, y, width, height } = viewport.getBoundingClientRect();
    const clickAt = (dx: number, dy: number) =>
      sendMouse({
        type: 'click',
        position: [Math.round(x + width / 2 + dx), Math.round(y + height / 2 + dy)],
      });
    viewport.camera = { x: -408, y: 120, zoom: 1 };
    for (const [dx, dy] of [
      [2, -3],
      [45, 4],
      [101, 0],
    ])
      await clickAt(dx, dy);
    expect(
      obstacles()
        .slice(existing)
        .map(({ worldMatrix }) => worldMatrix.slice(4)),
    ).to.deep.equal([
      [-408, 120],
      [-360, 120],
      [-312, 120],
    ]);

    await click('template-explorer', '[role=tab]', 'Templates');
    await click('template-explorer', 'input');
    await sendKeys({ type: 'Light Obs' });
    await click('template-explorer', '[role=treeitem]', 'Light Obstacle');
    await enterColour('#00ff00');
    expect(colours()).to.deep.equal(Array(existing + 3).fill('#00ff00'));

    await click('scene-toolbar', 'button', 'Pointer');
    await clickAt(48, 0);
    await click('actor-inspector', 'button, summary', 'From template');
    await enterColour('#ff0000');
    expect(colours().slice(-3)).to.deep.equal(['#00ff00', '#ff0000', '#00ff00']);

    const before = host.value;
    await click('template-explorer', '[role=tab]', 'Templates');
    await click('template-explorer', '[role=treeitem]', 'Light Obstacle');
    await press('Delete');
    expect((await find('template-explorer', 'dialog')).innerText)
      .to.contain('Level 1')
      .and.contain(existing + 3);
    await click('template-explorer', 'dialog button', 'Delete');
    await until(() => !obstacles().length);
    await press('Control+z');
    expect(host.value === before).to.equal(true);

    let text = '';
    host.addEventListener('save', ({ detail }: any) =>
      detail.waitUntil(Promise.resolve((text = detail.text))),
    );
    await click('scene-toolbar', 'button', 'Save');
    await until(() => !host.dirty);
    for (const id of editor.project.sceneIds) {
      expectSameActors(resolveScene(editor.project, id), dachaBuilds(text).scene(id));
    }
  });
});
