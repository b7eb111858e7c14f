// The game's scripts are written for scene-elements/runtime. This gives them the same view of
// dacha's actors, so that the engine builds, spawns and draws, and the scripts are not written twice.
import * as dacha from 'dacha';
import { behaviors } from '../game/behaviors.js';
import { components } from '../game/components.js';
import { systems } from '../game/systems.js';

const { Actor, Component, SceneSystem } = dacha;

const held = new Set();
addEventListener('keydown', (event) => held.add(event.code));
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());

const branch = (entity) => entity.children.flatMap((child) => [child, ...branch(child)]);

/** dacha's Transform under the stored field names. */
function transformView({ local }) {
  const alias = (object, key) => ({ get: () => object[key], set: (to) => (object[key] = to) });
  return Object.defineProperties(
    {},
    {
      offsetX: alias(local.position, 'x'),
      offsetY: alias(local.position, 'y'),
      rotation: alias(local, 'rotationDeg'),
    },
  );
}

function worldView(scene, actorSpawner, bases) {
  const follows = (id, wanted) => id && (id === wanted || follows(bases.get(id), wanted));
  const views = new WeakMap();
  const references = {
    template: (id) => ({ spawn: () => viewOf(actorSpawner.spawn(id)) }),
    // In a template, a reference names a child template; in a scene, an actor.
    actor: (id, holder) =>
      viewOf(holder.findChild((child) => follows(child.templateId, id)) ?? scene.findChildById(id)),
  };

  function built(actor, component) {
    if (component?.shape) return { layer: component.layer, radius: component.shape.radius };
    for (const [key, kind] of component?.unbuilt?.splice(0) ?? []) {
      component[key] = component[key] ? references[kind](component[key], actor) : undefined;
    }
    return component;
  }

  function viewOf(actor) {
    if (actor instanceof Actor && !views.has(actor)) {
      const transform = actor.getComponent('Transform');
      views.set(actor, {
        actor,
        transform: transformView(transform),
        worldPosition: transform.world.position,
        get worldMatrix() {
          return [Math.cos(transform.world.rotation), Math.sin(transform.world.rotation)];
        },
        get removed() {
          return !actor.parent;
        },
        getComponent: (name) => built(actor, actor.getComponent(name)),
        remove: () => actor.remove(),
      });
    }
    return views.get(actor);
  }

  return {
    viewOf,
    get time() {
      return performance.now() / 1000;
    },
    input: { isDown: (code) => held.has(code) },
    appendChild: ({ actor }) => scene.appendChild(actor),
    query: (...names) =>
      branch(scene)
        .filter((actor) => names.every((name) => actor.getComponent(name)))
        .map(viewOf),
  };
}

/** The engine and the classes for one run. A game that is written for dacha passes its own. */
export function gameForDacha(project) {
  const bases = new Map([...project.templates.values()].map((it) => [it.id, it.templateId]));
  let world;

  /** A dacha class that runs one of the game's scripts. */
  const wrap = (Base, Script) =>
    class extends Base {
      constructor({ scene, actorSpawner, actor, ...options }) {
        super();
        world ??= worldView(scene, actorSpawner, bases);
        this.script = new Script({ world, options, actor: world.viewOf(actor) });
        this.script.start?.();
      }

      update({ deltaTime }) {
        this.script.update(deltaTime / 1000);
      }
    };

  return {
    dacha,
    behaviors: Object.entries(behaviors).map(([behaviorName, Script]) =>
      Object.assign(wrap(Object, Script), { behaviorName }),
    ),
    systems: Object.entries(systems).map(([systemName, Script]) =>
      Object.assign(wrap(SceneSystem, Script), { systemName }),
    ),
    components: components.map(
      ({ name, fields }) =>
        class extends Component {
          static componentName = name;
          unbuilt = Object.entries(fields)
            .map(([key, field]) => [key, (field.item ?? field).kind])
            .filter(([, kind]) => kind === 'actor' || kind === 'template');

          constructor(config) {
            super();
            Object.assign(this, config);
          }
        },
    ),
  };
}
