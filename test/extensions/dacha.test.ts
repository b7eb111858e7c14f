import { expect, fixture } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { playOnDacha } from '../../src/extensions/dacha/index.js';
import { Actions, Player, type SceneEditor } from '../../src/index.js';
import { until } from '../elements/scene-viewport/rig.js';
import { describeEngines, ENGINE_VERSIONS } from '../support/real-engine.js';

async function setUp(version: string, classes = (_dacha: any): object => ({})) {
  const url = `/real-engines/${version}.js`;
  const dacha = await import(url);
  const host = await fixture<SceneEditor>(
    '<scene-editor ephemeral style="width: 780px; height: 400px"></scene-editor>',
  );
  await host.drawComplete;
  const { editor } = host;
  editor.use(playOnDacha({ dacha, ...classes(dacha) }));
  const scene = editor.scope!;
  const add = (name: string, components: Record<string, object>) => {
    const target = { scene, actor: editor.createActor({ sceneId: scene, name }) };
    for (const [component, config] of Object.entries(components)) {
      editor.addComponent(target, component);
      for (const [key, value] of Object.entries(config)) {
        editor.setField(target, component, key, value);
      }
    }
    return target.actor;
  };
  for (const name of ['PhysicsSystem', 'BehaviorSystem']) editor.addSystem(name);
  const player = editor.service(Player);
  const live = (id: string, name: string): any => {
    const node = editor.stage!.node(id);
    return node && editor.stage!.component(node, name);
  };
  const start = async () => {
    editor.service(Actions).run('play');
    await until(() => !player.isLoading);
  };
  const status = () =>
    host
      .shadowRoot!.querySelector('scene-viewport')!
      .shadowRoot!.querySelector<HTMLElement>('.play')?.innerText;
  return { host, editor, player, add, live, start, status };
}

const behaviorsOf = (name: string) => ({ Behaviors: { list: [{ id: 'b', name, options: {} }] } });

describeEngines('play on the real engine', () => {
  for (const version of ENGINE_VERSIONS) {
    it(`lets a body fall, pauses, steps and returns to the edit on ${version}`, async () => {
      const { host, editor, player, add, live, start } = await setUp(version);
      const box = add('Box', { RigidBody: { type: 'dynamic' }, Collider: {}, Sprite: {} });
      const picture = await (await fetch('/demo/game/assets/crate.png')).blob();
      await editor.assets.write('crate.png', picture);
      editor.setField({ scene: editor.scope!, actor: box }, 'Sprite', 'src', 'crate.png');
      const saved = host.value;
      await start();
      expect(player.error).to.equal(undefined);
      expect(player.screen!.querySelector('canvas')!.clientWidth).to.equal(
        player.screen!.clientWidth,
      );
      await until(() => live(box, 'Transform').offsetY > 1);
      expect(live(box, 'RigidBody').linearVelocityY).to.be.above(0);
      expect(live(box, 'Sprite').src).to.equal('crate.png');

      player.pause();
      const pausedAt = live(box, 'Transform').offsetY;
      const frames = async () => {
        for (let count = 0; count < 10; count++) await new Promise(requestAnimationFrame);
      };
      await frames();
      expect(live(box, 'Transform').offsetY).to.equal(pausedAt);
      player.step();
      await until(() => live(box, 'Transform').offsetY > pausedAt);
      const steppedTo = live(box, 'Transform').offsetY;
      await frames();
      expect([player.state, live(box, 'Transform').offsetY]).to.eql(['paused', steppedTo]);

      const { screen } = player;
      player.stop();
      await until(() => !screen!.isConnected);
      expect([host.value, editor.editable]).to.eql([saved, true]);
    });
  }

  it('gives the game the keys and the mouse, in world units, only while it has the focus', async () => {
    const heard: any[] = [];
    const { editor, player, add, start } = await setUp('0.18', (dacha) => ({
      behaviors: [
        class extends dacha.Behavior {
          static behaviorName = 'Listen';
          constructor({ actor }) {
            super();
            actor.addEventListener('Jump', () => heard.push('Jump'));
            actor.addEventListener('Aim', ({ x, y }) => heard.push([x, y].map(Math.round)));
          }
        },
      ],
    }));
    for (const name of ['KeyboardControlSystem', 'MouseControlSystem']) editor.addSystem(name);
    const binding = { id: 'a', attrs: [] };
    add('Hero', {
      ...behaviorsOf('Listen'),
      Camera: { current: true },
      KeyboardControl: {
        inputEventBindings: [{ ...binding, key: 'KeyE', pressed: true, eventType: 'Jump' }],
      },
      MouseControl: { inputEventBindings: [{ ...binding, event: 'click', eventType: 'Aim' }] },
    });
    await start();
    await sendKeys({ press: 'e' });
    await until(() => heard.length === 1);
    player.screen!.blur();
    await sendKeys({ press: 'e' });
    const { x, y, width, height } = player.screen!.getBoundingClientRect();
    const position = [x + width / 2 + 30, y + height / 2 + 40].map(Math.round);
    await sendMouse({ type: 'click', position: position as [number, number] });
    await until(() => heard.length > 1);
    expect(heard[0]).to.equal('Jump');
    expect(heard[1][0]).to.be.closeTo(30, 1);
    expect(heard[1][1]).to.be.closeTo(40, 1);
    player.stop();
  });

  it('says what it leaves out, shows spawned actors, and pauses at a script that throws', async () => {
    const { editor, player, add, start, status } = await setUp('0.18', (dacha) => ({
      behaviors: [
        class extends dacha.Behavior {
          static behaviorName = 'Lay';
          constructor(private readonly options) {
            super();
          }
          update() {
            this.options.scene.appendChild(this.options.actorSpawner.spawn(templateId));
            throw new Error('No more eggs');
          }
        },
      ],
    }));
    const templateId = editor.createTemplate({ name: 'Egg' });
    editor.addSystem('UIBridge');
    add('Hen', { ...behaviorsOf('Lay'), Health: {} });
    await start();
    await until(() => player.error);
    expect(player.state).to.equal('paused');
    const eggs = [...editor.stage!.instancesOf(templateId)];
    expect(eggs.map((id) => editor.stage!.node(id)!.name)).to.eql(['Egg']);
    await until(() => status()!.includes('The behaviour Lay of “Hen” threw: No more eggs'));
    expect(status()).to.contain('UIBridge, Health');
    player.stop();
  });

  it('stays editable when the game cannot start, or is stopped while it starts', async () => {
    const { editor, player, start } = await setUp('0.18', (dacha) => ({
      systems: [
        class extends dacha.SceneSystem {
          static systemName = 'Broken';
          async onSceneLoad() {
            throw new Error('No map');
          }
        },
      ],
    }));
    player.play();
    player.stop();
    editor.addSystem('Broken');
    await start();
    expect(player.error!.message).to.equal('The system Broken threw: No map');
    expect([player.state, editor.editable]).to.eql(['stopped', true]);
  });
});
