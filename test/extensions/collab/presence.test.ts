import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import fc from 'fast-check';
import { applyAwarenessUpdate, Awareness, encodeAwarenessUpdate } from 'y-protocols/awareness';
import { Doc } from 'yjs';
import '../../../src/elements/template-explorer/define.js';
import { serializeProject } from '../../../src/core/index.js';
import { showPresence } from '../../../src/extensions/collab/presence/index.js';
import { FIELD } from '../../../src/extensions/collab/presence/state.js';
import { box, clickOn, control, mount, press, until } from '../../elements/scene-viewport/rig.js';
import { actor } from '../../support/projects.js';

const GREEN = [0, 255, 0];
const RED = [255, 0, 0];
const ADA = { name: 'Ada', color: 'lime' };

const stops: (() => void)[] = [];
afterEach(() => stops.splice(0).forEach((stop) => stop()));

/** An editor with presence. `tell` is a peer's message, and `said` what this editor last sent. */
async function join(actors = [box('crate'), box('barrel', 100, 100)], options = {}) {
  const rig = await mount(actors);
  const awareness = new Awareness(new Doc());
  const leave = showPresence(rig.editor, { awareness, ...options });
  stops.push(leave, () => awareness.destroy());
  const peers = new Map<number, Awareness>();
  const send = (state: any, id = 1) => {
    if (!peers.has(id)) peers.set(id, new Awareness(Object.assign(new Doc(), { clientID: id })));
    const peer = peers.get(id)!;
    stops.push(() => peer.destroy());
    peer.setLocalState(state);
    applyAwarenessUpdate(awareness, encodeAwarenessUpdate(peer, [id]), 'test');
  };
  const tell = (state: object, user: object = ADA, id = 1) =>
    send({ user, [FIELD]: { sceneId: 'a', ...state } }, id);
  const said = () => awareness.getLocalState()![FIELD] ?? {};
  const button = async (name: string) => {
    await until(() => control(rig.toolbar, name));
    return control(rig.toolbar, name);
  };
  return { ...rig, awareness, leave, send, tell, said, button };
}

const viewAt = (x: number, y: number) => ({
  minX: x - 200,
  minY: y - 125,
  maxX: x + 200,
  maxY: y + 125,
});

describe('presence', () => {
  it('draws a cursor and a selection only in the scene where they are', async () => {
    const { tell, send, pixel } = await join();
    const state = { pointer: { x: -100, y: -100 }, selected: { actors: ['crate'], count: 1 } };
    tell(state);
    expect(await pixel([-95, -94])).to.eql(GREEN);
    expect((await pixel([0, -10]))[1]).to.be.above(180);
    tell({ ...state, sceneId: 'b' });
    expect(await pixel([-95, -94])).to.not.eql(GREEN);
    expect(await pixel([0, -10])).to.eql(RED);
    tell(state);
    send(null);
    expect(await pixel([-95, -94])).to.not.eql(GREEN);
  });

  it('marks the rows of the explorer, in words too', async () => {
    const { tell, root, editor } = await join();
    const explorer = Object.assign(document.createElement('template-explorer'), { editor });
    root.append(explorer);
    const marks = () =>
      [...(explorer.shadowRoot?.querySelectorAll<HTMLElement>('.mark') ?? [])]
        .map((dot) => `${dot.closest('.node')!.ariaLabel}: ${dot.title}`)
        .sort()
        .join('; ');
    tell({ selected: { actors: ['barrel'], count: 1 } });
    await until(() => marks() === 'a: Ada is here; barrel: Selected by Ada');
    tell({ sceneId: 'b' });
    await until(() => marks() === 'b: Ada is here');
  });

  it('shows a drag to another editor as it happens, and leaves that one’s project alone', async () => {
    const { down, moveTo, said, tell, editor, pixel, up } = await join();
    const text = serializeProject(editor.project);
    await down([0, 0]);
    await moveTo([-200, 50]);
    await until(() => said().draft?.poses[0][1].Transform?.offsetX === -200);
    const { draft, pointer, selected } = said();
    expect([pointer, selected.actors]).to.eql([{ x: -200, y: 50 }, ['crate']]);
    await press('Escape');
    await up();
    await until(() => !said().draft);

    // The same editor now stands in for the one that watches.
    tell({ draft });
    expect(await pixel([-200, 50])).to.eql(RED);
    expect(await pixel([0, 0])).to.not.eql(RED);
    expect([serializeProject(editor.project), editor.dirty]).to.eql([text, false]);
    tell({});
    expect(await pixel([0, 0])).to.eql(RED);
  });

  it('shows the user’s own drag where a peer drags the same actor', async () => {
    const { down, moveTo, tell, pixel, up, said } = await join();
    await down([0, 0]);
    await moveTo([-200, 50]);
    tell({ draft: { poses: [['crate', { Transform: { offsetX: 200 } }]] } });
    expect(await pixel([-197, 53])).to.eql(RED);
    await until(() => said().draft);
    await up();
    await until(() => !said().draft);
  });

  it('sends boxes for what a stroke is adding', async () => {
    const { editor, down, moveTo, said, up } = await join([]);
    editor.view.set({ tool: 'template', placing: 'tile' });
    await down([8, 8]);
    await moveTo([40, 8]);
    await until(() => said().draft?.boxes.length === 3);
    expect(said().draft.boxes[0]).to.eql({ minX: 0, minY: 0, maxX: 16, maxY: 16 });
    await up();
  });

  it('sends one box, a few times, for thousands of actors moved many times', async () => {
    const actors = Array.from({ length: 2000 }, (_, index) => box(`actor ${index}`, index, 0));
    const { editor, said, awareness } = await join(actors);
    const targets = actors.map((it: any) => actor(it.id));
    const sizes: number[] = [];
    awareness.on('update', () => sizes.push(JSON.stringify(awareness.getLocalState()).length));
    editor.select(targets);
    const gesture = editor.beginGesture('drag');
    for (let y = 1; y <= 5; y++) {
      gesture.update(() => targets.forEach((it) => editor.setField(it, 'Transform', 'offsetY', y)));
    }
    await until(() => said().draft);
    expect(said().draft).to.eql({
      poses: [],
      boxes: [{ minX: -10, minY: -5, maxX: 2009, maxY: 15 }],
    });
    expect(said().selected.count).to.equal(2000);
    expect(sizes.length).to.be.below(3);
    expect(Math.max(...sizes)).to.be.below(500);
  });

  describe('following', () => {
    async function follow() {
      const rig = await join();
      rig.tell({ sceneId: 'b', view: viewAt(5000, 3000) });
      await clickOn(await rig.button('Follow Ada'));
      const isFollowing = () => control(rig.toolbar, 'Follow Ada')?.ariaPressed === 'true';
      await until(isFollowing);
      return { ...rig, isFollowing };
    }

    it('takes the scene, the template and all of the view', async () => {
      const { editor, viewport, tell, isFollowing } = await follow();
      expect([editor.scope, viewport.camera]).to.eql(['b', { x: 5000, y: 3000, zoom: 2 }]);
      tell({ sceneId: 'b', templateId: 'tank', view: { ...viewAt(0, 0), maxY: 875 } });
      await viewport.drawComplete;
      expect(editor.view.state.templateId).to.equal('tank');
      expect([viewport.camera, isFollowing()]).to.eql([{ x: 0, y: 375, zoom: 0.5 }, true]);
    });

    const ends = {
      'the wheel': async ({ click, viewport }) => {
        await click([5100, 3050]);
        const surface = viewport.shadowRoot.querySelector('.surface');
        surface.dispatchEvent(new WheelEvent('wheel', { deltaY: 100, cancelable: true }));
      },
      'another scene': ({ editor }) => editor.showScene('a'),
      'a drag': ({ drag }) =>
        drag([
          [5000, 3000],
          [5050, 3000],
        ]),
      Escape: () => press('Escape'),
      'Enter on the avatar': () => press('Enter'),
      'the person leaving': ({ send }) => send(null),
    };
    for (const [name, end] of Object.entries(ends)) {
      it(`ends on ${name}`, async () => {
        const rig = await follow();
        await end(rig as any);
        await until(() => !rig.isFollowing());
        rig.tell({ sceneId: 'b', view: viewAt(-900, 0) });
        expect(rig.viewport.camera.x).to.not.equal(-900);
      });
    }

    it('goes to the head of a chain, and stays put when two follow each other', async () => {
      const { tell, viewport, awareness } = await follow();
      tell({ sceneId: 'b', view: viewAt(70, 0) }, { name: 'Bo' }, 2);
      tell({ sceneId: 'b', view: viewAt(1, 0), following: 2 });
      expect(viewport.camera.x).to.equal(70);
      tell({ sceneId: 'b', view: viewAt(1, 0), following: awareness.clientID });
      expect(viewport.camera.x).to.equal(70);
    });

    it('reaches the rest of a crowd through a list', async () => {
      const { tell, button, viewport, toolbar } = await join();
      for (let id = 1; id <= 6; id++) tell({ view: viewAt(id, 0) }, { name: `Peer ${id}` }, id);
      await clickOn(await button('Follow one of 6 people'));
      await press('6', 'Enter');
      await until(() => viewport.camera.x === 6 && control(toolbar, 'Follow Peer 6'));
    });
  });

  it('shows the state of the connection, and is silent while offline', async () => {
    const listeners = new Map<string, (event?: object) => void>();
    const provider = {
      synced: false,
      on: (event, listener) => listeners.set(event, listener),
      off: (event) => listeners.delete(event),
    };
    const { toolbar, said, editor, notices, leave } = await join(undefined, { provider });
    const shows = (text: string) =>
      until(() => toolbar.shadowRoot!.querySelector('[role=img]')?.ariaLabel?.startsWith(text));
    await shows('Connecting');
    provider.synced = true;
    listeners.get('synced')!();
    await shows('Connected');
    await until(() => said().sceneId === 'a');
    listeners.get('status')!({ status: 'disconnected' });
    editor.showScene('b');
    await shows('Offline');
    await new Promise((resolve) => setTimeout(resolve, 150));
    expect(said().sceneId).to.equal('a');
    listeners.get('synced')!();
    await until(() => said().sceneId === 'b');
    listeners.get('authenticationFailed')!();
    await shows('The server did not let you in');
    expect(notices.map((text) => text.slice(0, 7))).to.eql([
      'Connect',
      'Offline',
      'Connect',
      'The ser',
    ]);
    leave();
    expect([listeners.size, said()]).to.eql([0, {}]);
  });

  it('gives way when an earlier peer has its colour', async () => {
    const { tell, awareness } = await join();
    const color = () => awareness.getLocalState()!.user?.color;
    await until(color);
    const first = color();
    tell({}, { color: first });
    await until(() => color() !== first);
  });

  it('keeps names and colours text', async () => {
    const { tell, button } = await join();
    const name = '<img src=x> {name}';
    tell({}, { name, color: 'red; background: url(x)' });
    const avatar = await button(`Follow ${name}`);
    expect(avatar.textContent.trim()).to.equal('<');
    expect(avatar.innerHTML).to.not.match(/url|<img/);
    tell({}, { name: { key: 'toolbar.dirty' } });
    await button('Follow Guest');
  });

  it('draws on, with no error, whatever a peer sends', async () => {
    const { send, tell, editor, viewport, pixel, button } = await join();
    tell({ view: viewAt(0, 0) });
    await clickOn(await button('Follow Ada'));
    await sendMouse({ type: 'move', position: [0, 0] });
    const text = serializeProject(editor.project);
    const number = fc.constantFrom(0, -1, 5, 1e9, -1e9, 1e300, 1e-300);
    const id = fc.constantFrom('a', 'b', 'crate', 'tank', 'gun', 'gone', '__proto__');
    const or = (valid) => fc.oneof({ arbitrary: valid, weight: 4 }, fc.jsonValue({ maxDepth: 2 }));
    const record = (fields) =>
      or(fc.record(Object.fromEntries(Object.entries(fields).map(([key, it]) => [key, or(it)]))));
    const area = record({ minX: number, minY: number, maxX: number, maxY: number });
    const pose = record({
      Transform: record({ offsetX: number, scaleX: number, rotation: number }),
      Shape: record({ sizeX: number, type: number, sortingLayer: number }),
    });
    const state = record({
      user: record({ name: fc.string(), color: fc.string() }),
      [FIELD]: record({
        sceneId: fc.oneof(id, fc.constant('a')),
        templateId: fc.option(id, { freq: 2 }),
        view: area,
        pointer: record({ x: number, y: number }),
        selected: record({
          actors: fc.array(id),
          templates: fc.array(id),
          count: number,
          box: area,
        }),
        draft: record({ poses: fc.array(or(fc.tuple(id, pose))), boxes: fc.array(area) }),
      }),
    });
    const { error } = console;
    const errors: string[] = [];
    console.error = (cause) => errors.push(String(cause));
    try {
      for (const [index, each] of fc.sample(state, { seed: 1, numRuns: 80 }).entries()) {
        // The one who is followed stays in the room.
        send((each as any)?.[FIELD] ? each : { [FIELD]: {} });
        send(each, 2);
        if (index % 2) await viewport.drawComplete;
      }
    } finally {
      console.error = error;
    }
    send(null, 2);
    tell({ view: viewAt(0, 0), pointer: { x: -100, y: -100 } });
    expect(await pixel([-97.5, -97])).to.eql(GREEN);
    expect(await pixel([0, 0])).to.eql(RED);
    expect([errors, serializeProject(editor.project)]).to.eql([[], text]);
  });
});
