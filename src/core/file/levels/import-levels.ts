import {
  isList,
  isObject,
  objectsIn,
  withKey,
  type Json,
  type JsonObject,
} from '../../model/json.js';
import type { NumberLiterals } from '../../model/number-literals.js';
import type { Project } from '../../model/project.js';
import { completeLayout, configOf, type NodeRecord } from '../../model/record.js';
import { readProject } from '../read-project.js';
import { detectStyle, printJson } from '../text-style.js';
import { writeProject } from '../write-project.js';
import { convertComponent } from './convert-components.js';
import { convertSettings, initialCameras } from './convert-settings.js';
import { placeAsBefore, type Tally } from './convert-placement.js';
import { withActorKeys } from './older-shapes.js';

const CONVERTED = ['Transform', 'Sprite', 'ColliderContainer', 'Camera'];

/** Whether this is a file of dacha 0.14 or earlier. A stale `levels` key can outlive an upgrade. */
export function hasLevels(root: Json): root is JsonObject {
  return (
    isObject(root) &&
    isList(root.levels) &&
    (isList(root.scenes) || isList(root.templates)) &&
    !objectsIn(root.scenes).some((scene) => isList(scene.actors))
  );
}

function withoutOldKeys(record: NodeRecord): NodeRecord {
  const { keys, rest } = record.layout;
  const dead = rest.type === '' ? ['fromTemplate', 'type'] : ['fromTemplate'];
  const layout = {
    keys: keys.filter((key) => !dead.includes(key)),
    rest: dead.reduce((others, key) => withKey(others, key, undefined), rest),
  };
  const templateId = rest.fromTemplate === false ? undefined : record.templateId;
  return { ...record, templateId, layout: 'id' in rest ? layout : completeLayout(layout) };
}

/** Converts a project of dacha 0.14 or earlier to today's format, in the style of its `text`. */
export function importLevels(root: JsonObject, text: string, numbers: NumberLiterals): Project {
  const project = readProject(withActorKeys(root), 'levels');
  const counts = new Map<string, number>([['levels', project.scenes.size]]);
  const tally: Tally = (kind) => counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const rewrite = (convert: (record: NodeRecord) => NodeRecord): void => {
    for (const tree of [null, ...project.sceneIds].map((scope) => project.tree(scope))) {
      for (const record of tree.values()) tree.write(record.id, convert(record));
    }
  };

  rewrite(withoutOldKeys);
  placeAsBefore(project, initialCameras(root), tally);
  const unchanged = new Set<string>();
  rewrite((record) => ({
    ...record,
    components: record.components.map((entry) => {
      if (entry.name === 'Sprite') tally('sprites');
      if (entry.name === 'ColliderContainer') tally('colliders');
      if (!CONVERTED.includes(entry.name)) unchanged.add(entry.name);
      return isObject(entry.config)
        ? { ...entry, ...convertComponent(entry.name, configOf(entry)) }
        : entry;
    }),
  }));
  project.settings = convertSettings(project);

  const style = detectStyle(text, numbers);
  project.setSource(style.lead + printJson(writeProject(project), style) + style.trail);
  const names = [...unchanged].sort().join(', ');
  project.imported = {
    converted: [
      ...Array.from(counts, ([kind, count]) => ({ key: `import.${kind}`, params: { count } })),
      { key: 'import.systems' },
      { key: 'import.layers' },
    ],
    kept: [
      { key: 'import.scenes' },
      ...(names ? [{ key: 'import.components', params: { names } }] : []),
      { key: 'import.order' },
    ],
  };
  return project;
}
