import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { launchBrowser } from '../../scripts/browser.js';
import * as edit from '../support/edit.js';

const { until } = edit;

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Runs the command for the tests of one suite. The page has `editor` as a global once it is open. */
function useGame(makeFolder) {
  const game = {
    faults: [],
    read: (name) => readFileSync(join(game.folder, name), 'utf8'),
    write: (name, content) => edit.writeFiles(game.folder, { [name]: content }),
    replace: (name, from, to) => game.write(name, game.read(name).replace(from, to)),
    run: (...args) => game.page.evaluate(...args),
    until: (...args) => until(() => game.run(...args)),
    click: async (label) => (await until(() => game.button(label))).click(),
    async button(label) {
      const found = await game.page.evaluateHandle((label) => {
        const within = (root) =>
          [...root.querySelectorAll('*')].flatMap((it) => [
            it,
            ...(it.shadowRoot ? within(it.shadowRoot) : []),
          ]);
        return within(document).find(
          (it) => it.matches('button:enabled') && (it.ariaLabel ?? it.textContent.trim()) === label,
        );
      }, label);
      return found.asElement();
    },
    bar: () => game.run(() => document.querySelector('game-bar').shadowRoot.textContent),
    shows: (pattern) => until(async () => pattern.test(await game.bar())),
    // `waitForSelector` does not notice changes inside shadow roots.
    find: (selector) => until(() => game.page.$(`>>> ${selector}`)),
    value: async (label) =>
      (await game.find(`:is(input, select, textarea)[aria-label="${label}"]`)).evaluate(
        (control) => control.selectedOptions?.[0].text ?? control.value,
      ),
    async opened() {
      await game.page.waitForSelector('scene-editor');
      await game.run(async () => {
        const element = document.querySelector('scene-editor');
        await element.loadComplete;
        globalThis.editor = element.editor;
      });
    },
    async addComponent(name) {
      await game.click('Add Component');
      await game.find('.picker input:focus');
      await game.page.keyboard.type(`${name}\n`);
    },
  };
  before(async () => {
    game.folder = makeFolder();
    game.server = await edit.startEdit(game.folder);
    game.page = await browser.newPage();
    game.page.setDefaultTimeout(60_000);
    game.page.on('pageerror', (error) => game.faults.push(error.message));
    await game.page.goto(game.server.url);
  });
  after(async () => {
    await game.page.close();
    await game.server.stop();
    assert.deepEqual(game.faults, []);
  });
  return game;
}

/* global editor */

describe('edit in an empty folder', () => {
  const game = useGame(() => edit.makeGame());
  const FILE = 'data/data.json';
  const stored = () => JSON.parse(game.read(FILE));
  const sceneName = () => game.run(() => editor.project.scenes.children(null)[0].name);

  it('writes nothing until the user starts a project', async () => {
    await game.page.waitForSelector('start-screen');
    assert.deepEqual(readdirSync(game.folder), []);
    await game.click('Start a project');
    await game.opened();
    assert.equal(stored().scenes.length, 1);
    await until(() => existsSync(join(game.folder, 'dacha-workbench.config.js')));
  });

  it('merges a change on disk with unsaved edits, and saves both', async () => {
    await game.run(() => editor.createTemplate({ name: 'Mine' }));
    game.replace(FILE, '"Scene"', '"Theirs"');
    await until(async () => (await sceneName()) === 'Theirs');
    assert.deepEqual(stored().templates, []);
    await game.click('Save');
    await game.until(() => !editor.dirty);
    assert.deepEqual([stored().scenes[0].name, stored().templates[0].name], ['Theirs', 'Mine']);
  });

  it('holds a change on disk back until a drag has ended', async () => {
    await game.run(() => {
      globalThis.drag = editor.beginGesture('move');
      globalThis.drag.update(() => editor.createTemplate({ name: 'Dragged' }));
    });
    const fetched = game.page.waitForResponse((response) => response.url().endsWith('data.json'));
    game.replace(FILE, '"Theirs"', '"Later"');
    await fetched;
    assert.equal(await game.run(() => globalThis.drag.active), true);
    await game.run(() => globalThis.drag.cancel());
    await until(async () => (await sceneName()) === 'Later');
    assert.equal(await game.run(() => editor.dirty), false);
  });

  it('autosaves once the config says so, but never over a file that it cannot read', async () => {
    const good = game.read(FILE);
    game.write(FILE, good.slice(0, 50));
    await game.shows(/cannot be merged/);
    await game.run(() => editor.createTemplate({ name: 'Waiting' }));
    game.replace('dacha-workbench.config.js', '};', 'autoSave: true, autoSaveInterval: 0.01 };');
    await game.shows(/Autosave every/);
    assert.equal(game.read(FILE), good.slice(0, 50));
    game.write(FILE, good.replace('"Later"', '"Mended"'));
    await until(() => game.read(FILE).includes('Waiting'));
    assert.equal(stored().scenes[0].name, 'Mended');
  });

  it('draws a new asset, and a changed one', async () => {
    const picture = (red) => {
      const png = new PNG({ width: 64, height: 64 });
      png.data.fill(Buffer.from([red, 200, 0, 255]));
      return PNG.sync.write(png);
    };
    const isDrawn = (red) =>
      [
        ...document.querySelector('scene-editor').viewport.shadowRoot.querySelectorAll('canvas'),
      ].some((canvas) => {
        const [x, y] = [canvas.width / 2 + 9, canvas.height / 2 + 9];
        return canvas.getContext('2d').getImageData(x, y, 1, 1).data.join() === `${red},200,0,255`;
      });
    await game.run(() => {
      const Sprite = { src: 'new.png', width: 200, height: 200 };
      editor.addRecords(editor.scope, [{ name: 'Picture', components: { Transform: {}, Sprite } }]);
      document.querySelector('scene-editor').viewport.camera = { x: 0, y: 0, zoom: 1 };
    });
    for (const red of [10, 250]) {
      game.write('data/assets/new.png', picture(red));
      await game.until(isDrawn, red);
    }
  });

  it('writes starting files, which are offered once dacha is installed', async () => {
    for (const [kind, name] of Object.entries({
      component: 'Fuel',
      system: 'Wind',
      behaviour: 'Actor',
    })) {
      await game.click(`New ${kind}…`);
      await game.find('dialog input:focus');
      await game.page.keyboard.type(`${name}\n`);
      await until(async () => !(await game.page.$('>>> dialog')));
    }
    await until(() => existsSync(join(game.folder, 'src/behaviors/actor/actor.behavior.ts')));
    await game.shows(/npm install dacha/);
    edit.linkPackages(game.folder, 'dacha');
    game.write('package.json', '{}');
    await game.shows(/3 classes/);
    const known = await game.run(() => [
      editor.components.get('Fuel').fields.amount.default,
      editor.registry('systems').get('Wind').name,
      editor.registry('behaviors').get('Actor').fields.speed.default,
    ]);
    assert.deepEqual(known, [1, 'Wind', 100]);
  });
});

const KIT = `import { DefineComponent, DefineField } from 'dacha-workbench/decorators';
import { Amount } from '@/types';

class Base {
  @DefineField() inherited: boolean;
}

@DefineComponent({
  name: 'Kit',
  title: 'The kit',
  fields: [
    { name: 'replaced', type: 'string' },
    { name: 'note', type: 'textarea', title: 'A note' },
    { name: 'tags', type: 'multitext', initialValue: ['a'] },
    { name: 'sides', type: 'multiselect', options: [1, { title: 'Two', value: 2 }] },
    { name: 'level', type: 'range', min: 1, max: 9, step: 2 },
    { name: 'tint', type: 'color', initialValue: '#f00' },
    { name: 'image', type: 'file', extensions: ['png'] },
    { name: 'sound', type: 'asset', kind: 'audio' },
    { name: 'cache', type: 'data', initialValue: { size: 1 } },
    { name: 'wrong', type: 'number', initialValue: 'many' },
    { name: 'peer', type: 'select', options: (getState, { path }) =>
      getState(path.slice(0, 3)).map(({ id, name }) => ({ title: name, value: id })) },
  ],
})
export default class Kit extends Base {
  @DefineField() replaced: Amount;
  @DefineField({ name: 'key', dependency: { name: 'inherited', value: true } }) other?: object;
  constructor(amount: Amount) { super(); }
}`;

describe("edit with a game's own declarations", () => {
  const game = useGame(() =>
    edit.makeGame({
      'dacha-workbench.config.js': `module.exports = {
        projectConfig: 'game.json', contextRoot: './code', events: './code/events.ts',
        components: [/\\.part\\.ts$/], libraries: ['extras'],
      };`,
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./code/*"] } } }',
      'game.json': JSON.stringify({
        scenes: [
          { id: 's', name: 'S', actors: [{ id: 'a', name: 'A', components: [], children: [] }] },
        ],
        assets: ['audio', 'texture'].map((kind) => ({
          id: kind,
          name: `My ${kind}`,
          kind,
          data: {},
        })),
      }),
      'code/types.ts': 'export type Amount = number;',
      'code/kit.part.ts': KIT,
      'code/broken.part.ts': 'throw new Error("Oh no"); export default 1;',
      'code/events.ts': 'export const Jump = "Jumped", count = 1;',
      'node_modules/extras/events.js': 'export const Fire = "Fired";',
      'node_modules/extras/index.js': `import { DefineShader } from 'dacha-workbench/decorators';
        export class Glow {}
        DefineShader({ name: 'Glow' })(Glow);`,
    }),
  );

  it('makes a field of each type, with its default', async () => {
    await game.opened();
    await game.run(() => editor.select([{ scene: 's', actor: 'a' }]));
    await game.addComponent('The kit');
    assert.equal(await game.value('A note'), '');
    assert.equal(await game.page.$('>>> [aria-label="Size"]'), null);
    const { config, choices } = await game.run(() => {
      const { fields } = editor.components.get('Kit');
      const { config } = editor.project.tree('s').get('a').components.at(-1);
      return {
        config,
        choices: [fields.peer, fields.sound].map((it) => it.options(editor.project, config)),
      };
    });
    assert.deepEqual(config, {
      ...{ replaced: 0, note: '', tags: ['a'], sides: [], level: 1, tint: '#f00', image: '' },
      ...{ sound: '', cache: { size: 1 }, peer: '', inherited: false },
    });
    assert.deepEqual(choices, [
      [{ value: 'a', label: 'A' }],
      [{ value: 'audio', label: 'My audio' }],
    ]);
  });

  it('stores the defaults of new fields when the user asks', async () => {
    await game.run(() => editor.setConfig({ scene: 's', actor: 'a' }, 'Kit', { replaced: 3 }));
    const config = await game.run(async () => {
      const problems = editor.service({ serviceKey: 'scene-elements/Problems' });
      const problem = (await problems.settled()).find(
        ({ message }) => message.params?.field === 'tint',
      );
      problems.fix(problem, problem.fixes[0]);
      return editor.project.tree('s').get('a').components.at(-1).config;
    });
    assert.deepEqual([config.replaced, config.tint], [3, '#f00']);
  });

  it('knows the events and the libraries', async () => {
    const names = (kind) => game.run((kind) => [...editor.registry(kind).items.keys()], kind);
    assert.deepEqual(await names('shaders'), ['Glow']);
    assert.deepEqual((await names('events')).slice(-2), ['Jumped', 'Fired']);
  });

  it('names a file that throws and a field that is wrong, until they are mended', async () => {
    await game.shows(/code\/broken\.part\.ts\s+It threw while loading\. Oh no/);
    await game.shows(/code\/kit\.part\.ts\s+The field “wrong”/);
    rmSync(join(game.folder, 'code/broken.part.ts'));
    await until(async () => !(await game.bar()).includes('Oh no'));
  });
});

describe('edit on gmtk', { skip: !edit.hasGmtk }, () => {
  const game = useGame(edit.copyGmtk);
  const HEALTH = 'src/game/components/health/health.component.ts';
  const FILE = 'data/data.json';

  it('knows every class, name and field that the game uses', async () => {
    // The test of Save must not pass by an autosave.
    game.replace('dacha-workbench.config.js', 'autoSave: true', 'autoSave: false');
    await game.opened();
    await game.shows(/34 classes/);
    await until(async () => !(await game.bar()).includes('Autosave'));
    const problems = await game.run(async () => {
      const list = await editor.service({ serviceKey: 'scene-elements/Problems' }).settled();
      return list.map(({ message }) => JSON.stringify(message));
    });
    assert.deepEqual(
      problems.filter((text) => !text.includes('audio/')),
      ['{"key":"edit.unstored","params":{"owner":"DamageFlash","field":"tiled"}}'],
    );
  });

  it('gives Health 100, Weapon its pickers, and offers the unused Parallax', async () => {
    await game.run(() => {
      const sceneId = editor.project.scenes
        .children(null)
        .find(({ name }) => name === 'Level 1').id;
      editor.showScene(sceneId);
      editor.select([{ scene: sceneId, actor: editor.createActor({ sceneId, name: 'Probe' }) }]);
    });
    await game.addComponent('Health');
    assert.equal(await game.value('Points'), '100');
    await game.addComponent('Weapon');
    assert.equal(await game.value('Type'), 'Melee');
    await (await game.page.$('>>> select[aria-label="Type"]')).type('r');
    await (await game.find('button[aria-label^="Projectile model"]')).click();
    await game.find('.picker input:focus');
    await game.page.keyboard.type('Creature\n');
    await game.until(() => {
      const { config } = editor.project.get(editor.selection.targets[0]).components.at(-1);
      return editor.project.templates.get(config.projectileModel);
    });
    await game.addComponent('Parallax');
    assert.equal(await game.value('Mode X'), 'Transform');
  });

  it('shows a compile error with its line, and then a new field, without a reload', async () => {
    const source = game.read(HEALTH);
    const withField = (text) => source.replace('  maxPoints: number;', `${text}\n$&`);
    game.write(HEALTH, withField('@DefineField({ initialValue: 7 ) armour: number;'));
    await game.shows(/health\.component\.ts:17/);
    assert.equal(await game.value('Points'), '100');
    game.write(HEALTH, withField('@DefineField({ initialValue: 7 }) armour: number;'));
    assert.equal(await game.value('Armour'), '7');
    assert.doesNotMatch(await game.bar(), /health\.component/);
  });

  it('plays Level 1 with its unsaved edits, and its bodies move, pause and step', async () => {
    const player = await game.run(() => {
      const { id } = editor.project
        .tree(editor.scope)
        .children(null)
        .find(({ name }) => name === 'Player');
      const target = { scene: editor.scope, actor: id };
      const { offsetY } = editor.project
        .get(target)
        .components.find(({ name }) => name === 'Transform').config;
      // From so high, it is still falling however long the clicks take.
      editor.setField(target, 'Transform', 'offsetY', offsetY - 1e6);
      editor.select([target]);
      return { id, y: offsetY - 1e6 };
    });
    // Without a GPU, the game's filters cost by the pixel.
    await game.page.setViewport({ width: 900, height: 360 });
    await game.click('Play');
    const height = async () => Number(await game.value('Offset Y'));
    const heightInGame = () =>
      game.run(async () => {
        for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
        const { live, selection } = editor.view.state;
        return live.component(live.node(selection.targets[0].actor), 'Transform').offsetY;
      });
    // The inspector follows the game a moment later, and can catch up only with one that stands still.
    const restingHeight = async () => {
      const resting = await heightInGame();
      await until(async () => Math.abs((await height()) - resting) < 1e-3);
      assert.equal(await heightInGame(), resting);
      return resting;
    };
    await until(async () => (await height()) > player.y + 2);
    await game.click('Pause');
    const pausedAt = await restingHeight();
    await game.click('Step');
    await until(async () => (await heightInGame()) > pausedAt);
    await restingHeight();
    await game.click('Stop');
    await until(async () => Math.abs((await height()) - player.y) < 0.01);
  });

  it('names the file and line of an event listener that throws', async () => {
    const file = 'src/game/behaviors/finish/finish.behavior.ts';
    const lines = game.read(file).split('\n');
    const index = lines.findIndex((line) => line.includes('this.actor.addEventListener'));
    lines[index] += `this.actor.addEventListener('Boom', () => { throw new Error('No flag'); });
      this.actor.dispatchEvent('Boom');`;
    const compiled = game.page.waitForResponse((response) => response.url().includes('game.js?'));
    game.write(file, lines.join('\n'));
    await compiled;
    await game.click('Play');
    const alert = await game.find('.play [role=alert]');
    const text = await alert.evaluate(({ textContent }) => textContent);
    assert.equal(text, `The script ${file}:${index + 1} threw: No flag`);
    await game.click('Stop');
    game.faults = game.faults.filter((fault) => !fault.startsWith('No flag'));
  });

  it('saves to the file', async () => {
    assert.ok(!game.read(FILE).includes('"Probe"'));
    await game.click('Save');
    await game.until(() => !editor.dirty);
    assert.ok(game.read(FILE).includes('"Probe"'));
  });
});
