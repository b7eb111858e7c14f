import { expect } from '@open-wc/testing';
import { ActorCreator, Component, TemplateCollection, Transform, type Actor } from 'dacha';
import type { ResolvedActor } from '../../src/core/resolve/resolve-scene.js';

interface Stored {
  id: string;
  name: string;
  components: { name: string; config: Record<string, unknown> }[];
  children: Stored[];
}

const configs = new WeakMap<object, object>();

/** The real Transform, and for any other name a component that does nothing. Both note their config. */
function recordingClass(name: string) {
  const Base = (name === 'Transform' ? Transform : Component) as new (config: object) => object;
  return class extends Base {
    static componentName = name;
    constructor(config: object) {
      super(config);
      configs.set(this, config);
    }
  };
}

function toPlain(actor: Actor): ResolvedActor {
  const transform = actor.getComponent(Transform);
  transform.updateWorldMatrix();
  const { a, b, c, d, tx, ty } = transform.worldMatrix;
  const stored = actor.getComponents().filter((component) => configs.has(component));
  return {
    id: actor.id,
    name: actor.name,
    ...(actor.templateId && { templateId: actor.templateId }),
    components: Object.fromEntries(
      stored.map((component) => [
        (component.constructor as { componentName?: string }).componentName,
        configs.get(component),
      ]),
    ),
    worldMatrix: [a, b, c, d, tx, ty],
    children: actor.children.map(toPlain),
  };
}

/** What the unchanged dacha engine builds from a saved file, in the shape of `resolveScene`. */
export function dachaBuilds(text: string) {
  const file: { templates: Stored[]; scenes: { id: string; actors: Stored[] }[] } =
    JSON.parse(text);
  const names = new Set<string>();
  const collect = (node: Stored) => {
    node.components?.forEach(({ name }) => names.add(name));
    node.children?.forEach(collect);
  };
  [file.templates, ...file.scenes.map(({ actors }) => actors)].flat().forEach(collect);

  const templates = new TemplateCollection();
  for (const template of file.templates) templates.register(template);
  const creator = new ActorCreator([...names].map(recordingClass) as never, templates);

  return {
    /** The scene's root actors. */
    scene(sceneId: string) {
      const scene = file.scenes.find(({ id }) => id === sceneId);
      if (!scene) throw new Error(`The file has no scene ${sceneId}`);
      return scene.actors.map((actor) => toPlain(creator.create(actor)));
    },
    /** A fresh spawn. Its ids are random, and the root's name is its id. */
    spawn: (templateId: string) => toPlain(creator.create({ templateId, isNew: true })),
  };
}

/** Asserts that two builds are the same, their matrices to within rounding. */
export function expectSameActors(actual: ResolvedActor[], expected: ResolvedActor[], path = '') {
  const ids = (actors: ResolvedActor[]) => actors.map(({ id }) => id);
  expect(ids(actual), `children of ${path || 'the scene'}`).to.deep.equal(ids(expected));
  expected.forEach(({ worldMatrix, children, ...data }, index) => {
    const { worldMatrix: actualMatrix, children: actualChildren, ...actualData } = actual[index]!;
    const place = `${path}/${data.name}`;
    expect(actualData, place).to.deep.equal(data);
    worldMatrix.forEach((value, cell) => {
      const tolerance = 1e-9 * Math.max(1, Math.abs(value));
      expect(actualMatrix[cell], `matrix of ${place}`).to.be.closeTo(value, tolerance);
    });
    expectSameActors(actualChildren, children, place);
  });
}
