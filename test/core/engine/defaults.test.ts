import { expect } from '@open-wc/testing';
import { createProject, Problems, serializeProject } from '../../../src/core/index.js';
import { saved } from '../../support/projects.js';
import { describeEngines, ENGINE_VERSIONS, startInEngine } from '../../support/real-engine.js';
import { addEveryForm, newGame, playAround } from './games.js';

describeEngines('our defaults', () => {
  for (const version of ENGINE_VERSIONS) {
    it(`make a new project that ${version} starts`, async () => {
      const game = await startInEngine(serializeProject(createProject()), { version, media: true });
      expect(game.scene.name).to.equal('Scene');
    });

    it(`make components, list items and choices that ${version} runs`, async () => {
      const game = newGame();
      const { editor } = game;
      const names = editor.components
        .names()
        .filter((name) => name !== 'Transform' && editor.components.canAdd(name, editor.project));
      const targets = names.flatMap((name) => addEveryForm(game, name));
      // The engine loads the files of templates by other code than those of actors.
      for (const name of names) editor.addComponent({ template: editor.createTemplate() }, name);

      const options = { version, media: true, play: playAround };
      const { actors } = await startInEngine(saved(editor), options);
      expect(actors.size).to.equal(targets.length).and.be.above(100);
      expect(await editor.service(Problems).settled()).to.eql([]);
    });
  }

  it('make a one-way platform that holds what falls on it', async () => {
    const { editor, add } = newGame();
    const [floor, crate] = [add('Collider', 'RigidBody'), add('Collider', 'RigidBody')];
    editor.setField(floor, 'RigidBody', 'oneWay', true);
    editor.setField(crate, 'RigidBody', 'type', 'dynamic');
    editor.setField(crate, 'Transform', 'offsetY', -15);
    const game = await startInEngine(saved(editor), { frames: 50 });
    expect(game.component(crate.actor, 'Transform').world.position.y).to.be.closeTo(-10, 1);
  });
});
