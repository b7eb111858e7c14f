import { expect } from '@open-wc/testing';
import { emulateMedia, sendKeys, sendMouse } from '@web/test-runner-commands';
import { Actions, Player } from '../../../src/index.js';
import { centre, click, find, press, until } from '../../elements/scene-editor/rig.js';
import { at, instance, node } from '../../runtime/game.js';
import { frames, state } from '../../support/animations.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { animated, drag, fileWith, HERO, open, SPRITE, walk } from './rig.js';

const OPACITY = 'components.Sprite.opacity';
const X = 'components.Transform.local.position.x';
const still = () => fileWith([node('hero', { ...at(0, 0), Sprite: SPRITE })], { systems: [] });

describe('the timeline’s frames', () => {
  it('makes a looping initial state from a strip, and lists the Animator, in one undo step', async () => {
    const { element, editor, labelled, row, states, timeline } = await open(still());
    const before = element.value;
    await click(await labelled('Animate'));
    await find(element, 'animation-timeline');
    expect(row()).to.eql([0, 1, 2, 3]);
    expect(states()[0].timeline.looped).to.be.true;
    expect(timeline.subject!.config.initialState).to.equal(states()[0].id);
    expect(editor.project.settings.systems).to.eql([{ name: 'Animator', options: {} }]);
    await until(() => timeline.frame > 0);
    editor.undo();
    expect(element.value).to.equal(before);
  });

  it('narrows a strip to one frame when it is sliced, unless it was stretched on purpose', async () => {
    const image = new Image();
    image.src = '/test/render/assets/strip.png';
    await image.decode();
    const whole = { ...SPRITE, slice: 1, width: image.width * 2, height: image.height * 2 };
    const { element, editor, viewport, enter } = await open(
      fileWith([node('hero', { Sprite: whole })]),
    );
    const width = () => editor.stage!.component(editor.project.get(HERO)!, 'Sprite')!.width;
    await viewport.drawComplete;
    const slice = await find(element, 'input[id$="slice"]');
    await enter(slice, '4');
    expect(width()).to.equal(image.width / 2);
    editor.setField(HERO, 'Sprite', 'width', 333);
    await enter(slice, '2');
    expect(width()).to.equal(333);
  });

  describeEngines('in dacha', () => {
    it('runs the walk cycle that Animate made', async () => {
      const { element, labelled } = await open(still());
      await click(await labelled('Animate'));
      const shown = new Set();
      const play = ({ step, component }) => {
        for (let index = 0; index < 20; index++, step())
          shown.add(component('hero', 'Sprite').currentFrame);
      };
      await startInEngine(element.value, { frames: 1, play });
      expect([...shown]).to.eql([0, 1, 2, 3]);
    });
  });

  it('selects, duplicates, moves, copies, reverses and deletes by keyboard', async () => {
    const { editor, labelled, row } = await open(fileWith([animated([walk()])]));
    await click(await labelled('Frame 1'));
    const steps: [string[], unknown[]][] = [
      [
        ['Shift', 'ArrowRight'],
        [0, 1, 2, 3],
      ],
      [
        ['Control', 'd'],
        [0, 1, 0, 1, 2, 3],
      ],
      [
        ['Alt', 'ArrowRight'],
        [0, 1, 2, 0, 1, 3],
      ],
      [
        ['Shift', 'R'],
        [0, 1, 2, 1, 0, 3],
      ],
      [
        ['Control', 'x'],
        [0, 1, 2, 3],
      ],
      [['Home'], [0, 1, 2, 3]],
      [
        ['Control', 'v'],
        [0, 1, 0, 1, 2, 3],
      ],
      [['End'], [0, 1, 0, 1, 2, 3]],
      [['n'], [0, 1, 0, 1, 2, 3, 0]],
      [
        ['Control', 'a'],
        [0, 1, 0, 1, 2, 3, 0],
      ],
      [['Delete'], [undefined]],
      [['Delete'], [undefined]],
    ];
    for (const [keys, expected] of steps) {
      await press(...keys);
      expect(row(), keys.join('+')).to.eql(expected);
    }
    expect(editor.project.get(HERO)).to.exist;
  });

  it('drags a frame to another place, and adds one from the sheet', async () => {
    const { labelled, row } = await open(fileWith([animated([walk()])]));
    const [x, y] = centre(await labelled('Frame 3'));
    await drag(await labelled('Frame 1'), [x + 25, y]);
    expect(row()).to.eql([1, 2, 0, 3]);
    await click(await labelled('Pick frames from the sheet'));
    await click(await labelled('Add picture 1 of the sheet'));
    expect(row()).to.eql([1, 2, 0, 1, 3]);
  });

  it('leaves each frame looking as it did when frames that it took values from move or go', async () => {
    const list = [{ [OPACITY]: 1 }, { [OPACITY]: 0.5 }, {}];
    const { labelled, row, editor } = await open(fileWith([animated([state('Fade', list)])]));
    await click(await labelled('Reverse frames'));
    expect(row(OPACITY)).to.eql([0.5, 0.5, 1]);
    editor.undo();
    await click(await labelled('Frame 2'));
    await press('Delete');
    expect(row(OPACITY)).to.eql([1, 0.5]);
  });

  it("adds a child's property under its live path, and keeps entries within the field's limits", async () => {
    const arm = node('Arm', { ...at(3, 0), Sprite: SPRITE });
    const { button, choose, enter, row } = await open(fileWith([animated([walk()], [arm])]));
    await click(await button('Add property'));
    await choose('Arm › Transform');
    await enter('Arm › Transform › Offset X, frame 2', '7');
    expect(row(`children.Arm.${X}`)).to.eql([3, 7, undefined, undefined]);
    await enter('Sprite › Current frame, frame 1', '99');
    await enter('Sprite › Current frame, frame 2', '');
    expect(row()).to.eql([3, undefined, 2, 3]);
  });

  it('scrubs, plays and shows onion skin in the viewport, and changes nothing', async () => {
    const moving = state('Hop', frames(X, [0, 100, -100]));
    const { element, editor, labelled, colourAt, timeline } = await open(
      fileWith([animated([moving])]),
    );
    const [text, revision] = [element.value, editor.revision];
    await labelled('Frame 1');
    const [sprite, empty] = [await colourAt(10, 10), await colourAt(110, 10)];
    expect(sprite).not.to.equal(empty);

    const [x, y] = centre(await find(element, '.ruler span', '2'));
    await drag(await find(element, '.ruler span', '1'), [x, y]);
    expect([await colourAt(10, 10), await colourAt(110, 10)]).to.eql([empty, sprite]);
    await press('o');
    expect(await colourAt(-90, 10)).not.to.be.oneOf([empty, sprite]);
    await press('Space');
    await until(() => timeline.frame === 0);
    await press('Escape');
    expect([await colourAt(10, 10), await colourAt(-90, 10)]).to.eql([sprite, empty]);
    expect([element.value, editor.revision, editor.canUndo]).to.eql([text, revision, false]);
  });

  it("records the viewport's and the inspector's edits in the frame, and not in the actor", async () => {
    const { element, editor, labelled, viewport, row } = await open(fileWith([animated([walk()])]));
    const stored = () => editor.project.get(HERO)!.components.slice(0, 2);
    const before = stored();
    await click(await labelled('Frame 2'));
    await press('r');
    const [x, y] = centre(viewport);
    await drag(viewport, [x + 38, y + 8], [8, 8]);
    await drag(viewport, [x + 58, y + 8], [38, 8]);
    expect(row(X)).to.eql([0, 50, undefined, undefined]);

    const opacity = (await find(element, 'input[id$="opacity"]')) as HTMLInputElement;
    opacity.focus();
    opacity.select();
    await sendKeys({ type: '0.5' });
    await sendKeys({ press: 'Enter' });
    expect(row(OPACITY)).to.eql([1, 0.5, undefined, undefined]);
    await click(await labelled('Frame 1'));
    await until(() => opacity.value === '1');
    expect(stored()).to.eql(before);

    editor.undo();
    editor.undo();
    expect(row(X)).to.eql([0, 30, undefined, undefined]);
    editor.select([]);
    editor.setField(HERO, 'Sprite', 'opacity', 0.2);
    expect(stored()[1].config).to.include({ opacity: 0.2 });
  });

  it("records neither another writer's edit nor a child that no path reaches", async () => {
    const text = fileWith([animated([walk()], [node('a.b', at(0, 0))])]);
    const { editor, timeline, row } = await open(text);
    const other = new (editor.constructor as any)(editor.project);
    other.subscribe((event) => event.type === 'change' && editor.applyChange(event.change));
    timeline.set({ mode: 'recording' });
    other.setField(HERO, 'Sprite', 'opacity', 0.3);
    expect(row(OPACITY)[0]).to.be.undefined;
    const move = () => editor.setWorldPosition({ scene: 'scene', actor: 'a.b' }, { x: 1, y: 1 });
    expect(move).to.throw('cannot reach “a.b”');
    editor.service(Player).play();
    expect([timeline.values.mode, editor.view.state.recorder]).to.eql(['off', undefined]);
  });

  for (const kind of ['instance', 'variant']) {
    it(`says that an edit of a ${kind} overrides the template's states, and reverts it`, async () => {
      const templates = [{ ...animated([walk()]), id: 'base', name: 'Knight' }];
      const text = fileWith([instance('hero', 'base', at(0, 0))], { templates });
      const { element, editor, labelled, row } = await open(text);
      if (kind === 'variant') editor.openTemplate(editor.createVariant('base'));
      await find(element, '.note', 'will override the states of the template “Knight”');
      await click(await labelled('Reverse frames'));
      expect(row()).to.eql([3, 2, 1, 0]);
      await find(element, '.note', 'These states override');
      await click(await find(element, '.note button', 'Revert'));
      expect(row()).to.eql([0, 1, 2, 3]);
    });
  }

  it('previews but does not edit while read-only', async () => {
    const { editor, labelled, row, timeline } = await open(fileWith([animated([walk()])]));
    editor.readonly = true;
    await click(await labelled('Frame 2'));
    for (const key of ['Delete', 'r']) await press(key);
    expect([row(), timeline.values.mode]).to.eql([[0, 1, 2, 3], 'still']);
  });

  describe('idle animations', () => {
    afterEach(() => emulateMedia({ reducedMotion: 'no-preference' }));

    it('play while editing, but not on the selection or under reduced motion', async () => {
      const away = state('Away', frames(X, [100]));
      const { editor, colourAt } = await open(fileWith([animated([away])]));
      await sendMouse({ type: 'move', position: [0, 0] });
      editor.select([]);
      const empty = await colourAt(110, 10);
      const comesTo = (x: number) => until(async () => (await colourAt(x, 10)) !== empty);
      const actions = editor.service(Actions);
      actions.run('animation.idle');
      await comesTo(110);
      editor.select([HERO]);
      await comesTo(10);
      editor.select([]);
      await comesTo(110);
      await emulateMedia({ reducedMotion: 'reduce' });
      await comesTo(10);
      expect(editor.canUndo).to.be.false;
    });
  });
});
