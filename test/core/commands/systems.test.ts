import { expect } from '@open-wc/testing';
import { createProject, Editor, parseProject } from '../../../src/core/index.js';
import { Problems, serializeProject, validateProject } from '../../../src/core/index.js';
import { optionsOf, systemNames } from '../../../src/core/model/settings.js';
import { describeEngines, ENGINE_VERSIONS, startInEngine } from '../../support/real-engine.js';
import { describeReal, realUrl } from '../../support/real-projects.js';

function withSystems(...systems: object[]) {
  return new Editor(
    parseProject(JSON.stringify({ ...JSON.parse(createProject().source), systems })),
  );
}

const camera = { name: 'CameraSystem', options: { windowNodeId: 'game' } };
const renderer = { name: 'Renderer', options: { windowNodeId: 'game' } };

async function fixAll(editor: Editor) {
  const problems = editor.service(Problems);
  const found = await problems.settled();
  for (const problem of found) problems.fix(problem, problem.fixes[0]);
  expect(await problems.settled()).to.eql([]);
  return found.map(({ severity, text }) => `${severity}: ${text}`);
}

describe('systems', () => {
  it('adds one with dacha’s defaults and what it needs, before the Renderer, as one step', () => {
    const editor = withSystems(camera, renderer);
    editor.addSystem('CharacterController');
    editor.addSystem('Combat');
    expect(systemNames(editor.project).join()).to.equal(
      'CameraSystem,CharacterController,PhysicsSystem,Combat,Renderer',
    );
    expect(optionsOf(editor.project, 'systems', 'PhysicsSystem').gravityY).to.equal(980);
    editor.undo();
    editor.undo();
    expect(editor.project.settings.systems).to.eql([camera, renderer]);
  });

  it('moves and removes, unless the game would stop', () => {
    const editor = withSystems(camera, { name: 'Animator' }, renderer);
    editor.moveSystem('Animator');
    expect(systemNames(editor.project).at(-1)).to.equal('Animator');
    editor.removeSystem('Animator');
    expect(() => editor.removeSystem('CameraSystem')).to.throw('Renderer needs CameraSystem');
    expect(() => editor.moveSystem('CameraSystem')).to.throw('must come before Renderer');
    expect(() => editor.removeSystem('Animator')).to.throw('no system “Animator”');
    expect(editor.project.settings.systems).to.eql([camera, renderer]);
  });

  it('fixes a component’s missing system, and a camera that comes too late', async () => {
    const editor = withSystems(renderer, camera);
    editor.addComponent({ template: editor.createTemplate() }, 'RigidBody');
    expect(await fixAll(editor)).to.eql([
      'error: CameraSystem must come before Renderer, or the game does not start.',
      'warning: RigidBody needs PhysicsSystem, which is not among the project’s systems.',
    ]);
  });

  it('reports a key that is no code', async () => {
    const editor = new Editor();
    const binding = (key) => ({ id: key, key, pressed: true, eventType: 'Use', attrs: [] });
    editor.setConfig({ template: editor.createTemplate() }, 'KeyboardControl', {
      inputEventBindings: ['e', 'KeyE', 'F1'].map(binding),
    });
    const problems = await editor.service(Problems).settled();
    expect(problems.map(({ text }) => text)).to.eql([
      'The key “e” never fires, as dacha expects a code such as KeyE.',
    ]);
  });
});

describeReal('the systems of real games', () => {
  for (const game of ['gmtk-jam-2026', 'ludum-dare-58', 'ludum-dare-57']) {
    it(`lack nothing in ${game}`, async () => {
      const faults = await validateProject(await (await fetch(realUrl(game, 'data.json'))).text());
      const found = faults.filter(
        ({ kind, text }) => kind === 'system' || /never fires/.test(text),
      );
      expect(found.map(({ text }) => text)).to.eql([]);
    });
  }
});

describeEngines('a new project', () => {
  for (const version of ENGINE_VERSIONS) {
    it(`runs physics under a current camera on ${version}`, async () => {
      const editor = new Editor(createProject({ camera: true }));
      const scene = editor.scope;
      const target = { scene, actor: editor.createActor({ sceneId: scene }) };
      for (const name of ['Collider', 'RigidBody']) editor.addComponent(target, name);
      editor.setField(target, 'RigidBody', 'type', 'dynamic');
      expect(await editor.service(Problems).settled()).to.eql([]);
      const game = await startInEngine(serializeProject(editor.project), { version, media: true });
      expect(game.component(target.actor, 'Transform').world.position.y).to.be.above(0);
      expect(game.component(game.scene.children[0].id, 'Camera').windowSizeX).to.equal(320);
    });
  }
});
