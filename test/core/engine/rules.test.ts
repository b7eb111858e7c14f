import { expect } from '@open-wc/testing';
import { mapValues } from '../../../src/core/components/field-values.js';
import { withValueAt } from '../../../src/core/components/value-path.js';
import { Editor, Problems, type Config, type FieldPath } from '../../../src/core/index.js';
import { node, saved } from '../../support/projects.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { addEveryForm, configOf, newGame, playAround } from './games.js';

const BAD_VALUES = [undefined, null, '', 0, -1, 'nope'];
const VIEWS = ['Sprite', 'Mesh', 'Shape', 'BitmapText'];
const BODY = {
  Collider: { type: 'box', sizeX: 5, sizeY: 5, offsetX: 0, offsetY: 0 },
  RigidBody: { type: 'dynamic' },
};

/** The configs with one value spoilt, at each path once. Files are left alone: they load late. */
function* spoilt(configs: Config[]): Generator<Config> {
  const seen = new Set(['', 'src', 'font']);
  for (const config of configs) {
    const paths: FieldPath[] = [];
    mapValues(config, undefined, (value, _, path) => {
      if (!seen.has(path.join())) paths.push([...path]);
      seen.add(path.join());
      return value;
    });
    for (const path of paths) {
      for (const value of BAD_VALUES) yield withValueAt(config, path, value) as Config;
    }
  }
}

describeEngines('a value that the engine throws on', () => {
  const { components, project } = new Editor();
  const names = components.names().filter((name) => components.canAdd(name, project));

  for (const name of names.filter((other) => other !== 'Transform')) {
    it(`is known to break the game in ${name}`, async () => {
      const game = newGame();
      const file = JSON.parse(saved(game.editor));
      const forms = addEveryForm(game, name).map((target) => configOf(game.editor, target, name));
      const allowed = [...spoilt(forms)].filter(
        (config) => !components.faults(name, config).length,
      );
      file.scenes[0].actors = allowed.map((config, i) =>
        node(`a${i}`, { ...BODY, [name]: config }),
      );

      const media = VIEWS.includes(name);
      const { actors } = await startInEngine(JSON.stringify(file), { media, play: playAround });
      expect(actors.size).to.equal(allowed.length).and.be.above(0);
    });
  }
});

describeEngines('a missing file', () => {
  it('is an error just where it stops the engine', async () => {
    for (const [name, key, path] of [
      ['BitmapText', 'font', 'gone.fnt'],
      ['Sprite', 'src', 'gone.png'],
    ]) {
      const { editor, add } = newGame();
      editor.assets.base = location.origin;
      editor.setField(add(name), name, key, path);
      const [problem] = await editor.service(Problems).settled();
      const outcome = await startInEngine(saved(editor), { media: true }).then(
        () => 'warning',
        () => 'error',
      );
      expect(problem!.severity, name).to.equal(outcome);
    }
  });
});
