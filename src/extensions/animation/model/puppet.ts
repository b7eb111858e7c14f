import {
  modernConfig,
  ProjectError,
  type ActorPose,
  type Config,
  type Editor,
  type Json,
  type Pose,
  type SceneNode,
  type SceneSource,
} from '../../../core/index.js';
import { writePath, type AnimatedActor, type AnimationClip } from '../../../runtime/index.js';
import type { Located } from './subject.js';

/** The defaults of the fields that a component has whatever its other values are. */
function fixedDefaults({ components, project }: Editor, name: string): Config {
  const fields = components.get(name)?.fields;
  if (!fields) return {};
  const defaults = Object.entries(modernConfig(name, components.defaults(name, project)));
  return Object.fromEntries(defaults.filter(([key]) => !fields[key]?.when));
}

/** One actor of a `Puppets`. */
export class Puppet implements AnimatedActor {
  constructor(
    readonly all: Puppets,
    readonly id: string,
  ) {}

  get node(): SceneNode | undefined {
    return this.all.source.node(this.id);
  }

  get parent(): Puppet | undefined {
    const parentId = this.node?.parentId;
    return typeof parentId === 'string' ? this.all.get(parentId) : undefined;
  }

  child(name: string): Puppet | undefined {
    const child = this.all.source.children(this.id).find((each) => each.name === name);
    return child && this.all.get(child.id);
  }

  component(name: string): Config | undefined {
    const { editor, source, written } = this.all;
    const { node } = this;
    const stored = node && source.component(node, name);
    if (!stored && name !== 'Transform') return undefined;
    const own = { ...modernConfig(name, stored ?? {}), ...written.get(this.id)?.[name] };
    return { ...fixedDefaults(editor, name), ...structuredClone(own) };
  }

  set(component: string, field: string, value: unknown): void {
    const { written } = this.all;
    const pose = written.get(this.id);
    const fields = { ...pose?.[component], [field]: value as Json };
    written.set(this.id, { ...pose, [component]: fields });
  }
}

/** Stand-ins for the actors of a source, which an animation can play on. They only read the project. */
export class Puppets {
  readonly written = new Map<string, ActorPose>();
  readonly #puppets = new Map<string, Puppet>();

  constructor(
    readonly editor: Editor,
    readonly source: SceneSource,
  ) {}

  /** All that has been set so far. Later steps leave it as it is. */
  get pose(): Pose {
    return new Map(this.written);
  }

  get(id: string): Puppet {
    let puppet = this.#puppets.get(id);
    if (!puppet) this.#puppets.set(id, (puppet = new Puppet(this, id)));
    return puppet;
  }
}

export function puppetOf({ editor, source, node }: Located): Puppet {
  return new Puppets(editor, source).get(node.id);
}

/** Does nothing where the engine would crash, since Problems lists that and the rest can be shown. */
export function despiteFaults(play: () => void): void {
  try {
    play();
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
  }
}

/** The pose at each frame of a first run through the clip. A value lasts until a frame changes it. */
export function posesOf(at: Located, { frames }: AnimationClip): Pose[] {
  const puppet = puppetOf(at);
  return frames.map((frame) => {
    for (const [path, value] of frame) despiteFaults(() => writePath(puppet, path, value));
    return puppet.all.pose;
  });
}
