import { parseProject } from '../../src/core/index.js';

/** A stored template or actor. Its name is its id, and its components are given by name. */
export function node(id, components = {}, children = [], rest = {}) {
  const entries = Object.entries(components).map(([name, config]) => ({ name, config }));
  return { id, name: id, components: entries, children, ...rest };
}

export function instance(id, templateId, components = {}, children = []) {
  return node(id, components, children, { templateId });
}

export function at(offsetX, offsetY, rest = {}) {
  return { Transform: { offsetX, offsetY, rotation: 0, scaleX: 1, scaleY: 1, ...rest } };
}

export function behaving(name, options = {}) {
  return { Behaviors: { list: [{ id: name, name, options }] } };
}

/** A project with one scene, whose id is `scene`. */
export function game({ templates = [], actors = [], ...rest } = {}) {
  const scenes = [{ id: 'scene', name: 'Scene', actors }];
  return parseProject(JSON.stringify({ scenes, templates, ...rest }));
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}
