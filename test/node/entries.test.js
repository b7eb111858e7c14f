import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { rollup } from 'rollup';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { ENTRIES } from '../support/declarations.js';

/** What a host's bundler keeps of our code for the given script. */
async function bundled(script) {
  const host = {
    name: 'host',
    resolveId: (id) => (id === './host.js' ? `${process.cwd()}/host.js` : null),
    load: (id) => (id.endsWith('/host.js') ? script : null),
  };
  const external = (id) => /^[@a-z]/.test(id) && !id.startsWith('scene-elements');
  const bundle = await rollup({
    input: './host.js',
    external,
    plugins: [host, nodeResolve()],
    logLevel: 'silent',
  });
  return (await bundle.generate({})).output[0];
}

const registeredTags = ({ code }) =>
  Array.from(code.matchAll(/defineElement\(["']([\w-]+)/g), ([, tag]) => tag);

describe('the built entries', () => {
  for (const entry of ENTRIES) {
    it(`imports ${entry} on a server`, () => assert.doesNotReject(import(entry)));
  }

  it('edits, resolves and spawns in Node', async () => {
    const { Editor, parseProject, resolveScene } = await import('scene-elements/core');
    const { createWorld } = await import('scene-elements/runtime');
    const editor = new Editor(parseProject(readFileSync('demo/game/data.json', 'utf8')));
    const [sceneId] = editor.project.sceneIds;
    const templateId = editor.project.templates
      .children(null)
      .find((it) => it.name === 'Turret').id;
    editor.placeInstance({ templateId, sceneId, x: 5, y: 7 });
    assert.deepEqual(resolveScene(editor.project, sceneId).at(-1).worldMatrix.slice(4), [5, 7]);
    const turret = createWorld(editor.project, sceneId).actorSpawner.spawn(templateId);
    assert.equal(turret.children[0].name, 'Barrel');
  });

  it('exports all of core and runtime from the main entry and the bundle', async () => {
    const names = async (path) => Object.keys(await import(`scene-elements${path}`));
    const main = await names('');
    const parts = [...(await names('/core')), ...(await names('/runtime'))];
    assert.deepEqual(
      parts.filter((name) => !main.includes(name)),
      [],
    );
    assert.deepEqual(await names('/dist/scene-elements.min.js'), main);
  });

  it("leaves lit and konva to the host's bundler", async () => {
    const chunk = await bundled("import 'scene-elements';");
    assert.equal(registeredTags(chunk).length, 10);
    assert.ok(chunk.imports.includes('lit'));
    assert.ok(chunk.imports.some((id) => id.startsWith('konva/')));
  });

  it('bundles one element without the others', async () => {
    const chunk = await bundled("import 'scene-elements/scene-viewport';");
    assert.deepEqual(registeredTags(chunk), ['scene-viewport']);
    assert.doesNotMatch(chunk.code, /class (ActorInspector|TemplateExplorer)/);
  });

  it('loads no element and no renderer with the entry for editing together', async () => {
    const entryPoints = ['dist/extensions/collab/index.js'];
    const { metafile } = await build({ entryPoints, bundle: true, write: false, metafile: true });
    const loaded = Object.keys(metafile.inputs);
    assert.ok(loaded.some((path) => path.includes('collab/presence')));
    assert.deepEqual(
      loaded.filter((path) => /konva|lit-element|define\.js|lucide/.test(path)),
      [],
    );
  });

  it('bundles a class without registering it', async () => {
    const chunk = await bundled("export { SceneViewport } from 'scene-elements/classes';");
    assert.match(chunk.code, /class SceneViewport/);
    assert.deepEqual(registeredTags(chunk), []);
  });
});
