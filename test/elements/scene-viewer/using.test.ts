import { expect, nextFrame, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { Player, System, type ActorClickDetail, type SceneViewer } from '../../../src/viewer.js';
import { frames, state } from '../../support/animations.js';
import { at, fileOf, node } from '../../support/projects.js';
import { colorAt, square, drag, inline, part, show, spotOf } from './rig.js';

const until = (condition: () => unknown) =>
  waitUntil(condition, String(condition), { timeout: 30_000 });

function clicksOn(viewer: SceneViewer) {
  const clicks: ActorClickDetail[] = [];
  viewer.parentElement!.addEventListener('actor-click', ({ detail }) => clicks.push(detail));
  return clicks;
}

/** Has a viewer's play run `update` on each step. */
function runs(viewer: SceneViewer, update: (world) => void) {
  class Script extends System {
    update() {
      update(this.world);
    }
  }
  viewer.use({ setup: (host) => host.service(Player).register({ systems: { Script } }) });
}

function bottomMiddleOf(note: Element) {
  const { left, width, bottom } = note.getBoundingClientRect();
  return [left + width / 2, bottom];
}

describe('a click on a viewer', () => {
  it('tells of the actor and those above it, and of nothing where there is none', async () => {
    const viewer = await show('camera="0 0 2"');
    const clicks = clicksOn(viewer);
    await sendMouse({ type: 'click', position: spotOf(viewer, 30, -30) });
    await sendMouse({ type: 'click', position: spotOf(viewer, 0, 40) });
    expect(clicks).to.have.length(1);
    expect(clicks[0]).to.deep.include({ id: 'kid', ancestors: [{ id: 'r1', name: 'Red' }] });
    expect(clicks[0].point.y).to.be.closeTo(40, 1);
  });
});

describe('a viewer’s controls', () => {
  it('pan by a drag, which is no click, and are not there by default', async () => {
    const viewer = await show('camera="0 0 2"');
    await drag(spotOf(viewer, 30, 30), 40, 20);
    expect(viewer.camera).to.deep.equal({ x: 0, y: 0, zoom: 2 });

    viewer.controls = true;
    await viewer.updateComplete;
    const clicks = clicksOn(viewer);
    await drag(spotOf(viewer, 0, 0), 40, -20);
    expect(viewer.camera.x).to.be.closeTo(-20, 1e-6);
    expect(viewer.camera.y).to.be.closeTo(10, 1e-6);
    expect(clicks).to.deep.equal([]);
    await sendMouse({ type: 'click', position: spotOf(viewer, 0, 0) });
    expect(clicks).to.have.length(1);
  });

  it('pan, zoom, play and reset by keyboard', async () => {
    const viewer = await show('camera="0 0 2" controls alt="Squares"');
    await expect(viewer).to.be.accessible();
    viewer.focus();
    for (const press of ['ArrowRight', 'ArrowUp', '=', '=', ' ']) await sendKeys({ press });
    expect(viewer.camera.x).to.be.closeTo(20, 1e-6);
    expect(viewer.camera.y).to.be.closeTo(-20, 1e-6);
    expect(viewer.camera.zoom).to.be.closeTo(4, 1e-6);
    expect(viewer.playState).to.equal('playing');
    await sendKeys({ press: ' ' });
    expect(viewer.playState).to.equal('paused');
    await sendKeys({ press: '0' });
    expect([viewer.playState, viewer.camera]).to.deep.equal(['stopped', { x: 0, y: 0, zoom: 2 }]);
  });

  it('give the keys to a running game until Escape', async () => {
    const viewer = await show('camera="0 0 1" controls');
    let presses = 0;
    runs(viewer, ({ input }) => (presses += Number(input.wasPressed('ArrowRight'))));
    part(viewer, 'button')!.click();
    await sendKeys({ press: 'ArrowRight' });
    await until(() => presses === 1);
    expect(viewer.camera.x).to.equal(0);
    await sendKeys({ press: 'Escape' });
    expect(viewer.playState).to.equal('paused');
  });
});

describe('a viewer’s play', () => {
  it('starts by itself with `autoplay`, and runs a template alone', async () => {
    const viewer = await show('template="Tree"');
    let names: string[] = [];
    runs(viewer, (world) => (names = world.query().map(({ name }) => name)));
    viewer.autoplay = true;
    await until(() => names.length);
    expect(names).to.deep.equal(['Tree']);
    expect(await colorAt(viewer, 0, 0)).to.equal('#00ff00');
  });

  it('animates with no registered code', async () => {
    const states = [state('turn', frames('components.Shape.fill', ['#0000ff']))];
    const lamp = node('lamp', {
      ...at(),
      ...square('#ff0000'),
      Animatable: { initialState: 'turn', states },
    });
    const project = { ...fileOf([lamp]), systems: [{ name: 'Animator', options: {} }] };
    const viewer = await show('template="lamp"', inline(project));
    expect(await colorAt(viewer, 0, 0)).to.equal('#ff0000');
    await viewer.play();
    await until(async () => (await colorAt(viewer, 0, 0)) === '#0000ff');
    viewer.pause();
    viewer.reset();
    expect(await colorAt(viewer, 0, 0)).to.equal('#ff0000');
  });

  it('takes no steps while off screen', async () => {
    const viewer = await show();
    let steps = 0;
    runs(viewer, () => steps++);
    await viewer.play();
    await until(() => steps);
    viewer.style.marginTop = '9000px';
    await new Promise((resolve) => new IntersectionObserver(resolve).observe(viewer));
    await nextFrame();
    const before = steps;
    for (let frame = 0; frame < 3; frame++) await nextFrame();
    expect(steps).to.equal(before);
    viewer.style.marginTop = '';
    await until(() => steps > before);
  });
});

describe('a viewer’s notes', () => {
  const notes = '<p data-actor="Red">By name</p><p data-actor="oak">By id</p><p>Fallback</p>';

  it('stand over their actors, follow the camera, and hide out of view', async () => {
    const viewer = await show('camera="0 0 1"', inline() + notes);
    const [red, oak, fallback] = viewer.querySelectorAll('p');
    const expectOver = (note: Element, x: number) => {
      const [column, row] = spotOf(viewer, x, -10);
      expect(bottomMiddleOf(note)[0]).to.be.closeTo(column, 1);
      expect(bottomMiddleOf(note)[1]).to.be.closeTo(row - 6, 1);
    };
    expectOver(red, 0);
    expectOver(oak, 60);
    expect(fallback.offsetWidth).to.equal(0);
    viewer.camera = { x: -10, y: 5, zoom: 4 };
    expectOver(red, 0);
    expect(oak.offsetWidth).to.equal(0);
    expect(red.getAttribute('style')).to.equal(null);
  });

  it('follow an actor in play, and a change of `data-actor`', async () => {
    const viewer = await show('camera="0 0 1"', inline() + notes);
    const note = viewer.querySelector('p')!;
    const isAt = (x: number) => Math.abs(bottomMiddleOf(note)[0] - spotOf(viewer, x, 0)[0]) <= 1;
    runs(viewer, (world) => (world.getActor('r1').getComponent('Transform').offsetX = -40));
    await viewer.play();
    await until(() => isAt(-40));
    note.dataset.actor = 'oak';
    await until(() => isAt(60));
  });
});
