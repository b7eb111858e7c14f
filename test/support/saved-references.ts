/** A reference as the engine and a game's code would read it from a saved file. */
export interface SavedReference {
  /** The holder's id, then those of the templates that it follows. */
  readonly lineage: string[];
  readonly component: string;
  readonly path: (string | number)[];
  readonly value: string;
  /** The id of the actor, template, layer or group that it leads to. */
  readonly meant: string | undefined;
  /** Whether some value in this place could lead to that id. */
  canMean(id: string): boolean;
}

const flatten = (nodes) => nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);

function* textsIn(value, path = []) {
  if (typeof value === 'string') yield [path, value];
  else if (value && typeof value === 'object') {
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      yield* textsIn(inner, [...path, key]);
    }
  }
}

/** As dacha's Animator steps through children. */
function childAt(node, path: string) {
  const segments = path.split('.');
  for (let i = 0; node && segments[i] === 'children'; i += 2) {
    node = node.children.find(({ name }) => name === segments[i + 1]);
  }
  return node;
}

function hasPathTo(node, id: string): boolean {
  return node.children.some(
    (child) =>
      childAt(node, `children.${child.name}`) === child &&
      (child.id === id || hasPathTo(child, id)),
  );
}

/** Every text in every built component, by its place. It shares no code with the editor. */
export function savedReferences(text: string): Map<string, SavedReference> {
  const file = JSON.parse(text);
  const templates = new Map<string, any>(flatten(file.templates).map((node) => [node.id, node]));
  const option = (name) => file.globalOptions.find((item) => item.name === name)?.options ?? {};
  const idNamed = (list = [], name) => list.find((item) => item.name === name)?.id;
  const found = new Map<string, SavedReference>();

  const read = (scope: string, node, actorIds: Set<string>) => {
    const lineage = [node.id];
    for (let id = node.templateId ?? node.base; templates.has(id); id = templates.get(id).base)
      lineage.push(id);
    const entries = [...(templates.get(node.templateId)?.components ?? []), ...node.components];
    for (const [component, config] of new Map<string, object>(
      entries.map(({ name, config }) => [name, config]),
    )) {
      for (const [path, value] of textsIn(config)) {
        const key = path.at(-1);
        let meant = actorIds.has(value) ? value : undefined;
        if (/model|template|mob/i.test(String(key))) meant = templates.get(value)?.id;
        if (value.startsWith('children.')) meant = childAt(node, value)?.id;
        if (key === 'sortingLayer') meant = idNamed(option('sorting').layers, value);
        if (key === 'group') meant = idNamed(option('audioGroups').groups, value);
        found.set([scope, node.id, component, ...path].join('/'), {
          lineage,
          component,
          path,
          value,
          meant,
          canMean: (id) =>
            value.startsWith('children.')
              ? hasPathTo(node, id)
              : actorIds.has(id) ||
                templates.has(id) ||
                JSON.stringify(file.globalOptions).includes(id),
        });
      }
    }
  };
  for (const template of templates.values()) read('', template, new Set());
  for (const scene of file.scenes) {
    const actors = flatten(scene.actors);
    const ids = new Set<string>(actors.map(({ id }) => id));
    for (const actor of actors) read(scene.id, actor, ids);
  }
  return found;
}
