import { expect } from '@open-wc/testing';
import { describeEngines, ENGINE_VERSIONS, startInEngine } from '../../support/real-engine.js';
import { realText } from '../../support/real-projects.js';

describeEngines('the real engines', () => {
  for (const version of ENGINE_VERSIONS) {
    it(`${version} starts every scene of a real game`, async () => {
      const file = { assets: [], ...JSON.parse(await realText('gmtk-jam-2026')) };
      for (const { id, actors } of file.scenes) {
        const game = await startInEngine(JSON.stringify(file), { version, sceneId: id });
        expect([...game.actors.keys()]).to.include.members(actors.map((actor) => actor.id));
      }
    });

    it(`${version} rejects with what it throws in a frame`, async () => {
      const states = [{ id: 's', name: 'S', type: 'group', speed: 1, substates: [] }];
      const components = [{ name: 'Animatable', config: { initialState: 's', states } }];
      const file = {
        scenes: [{ id: 'scene', name: 'Scene', actors: [{ id: 'a', name: 'A', components }] }],
        ...{ templates: [], systems: [], globalOptions: [], assets: [], startSceneId: 'scene' },
      };
      const error = await startInEngine(JSON.stringify(file), { version }).catch(String);
      expect(error).to.contain("Can't pick substate");
    });
  }
});
