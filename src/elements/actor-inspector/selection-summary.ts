import { modernConfig } from '../../core/components/spellings.js';
import type { Editor } from '../../core/editor/editor.js';
import { configIn, ownFields } from '../../core/model/linked-entries.js';
import type { Project } from '../../core/model/project.js';
import { configOf, findEntry, type Config } from '../../core/model/record.js';
import { idOf, scopeOf, type Target } from '../../core/model/target.js';
import { builtComponents } from '../../core/resolve/build.js';
import { comparedSource } from '../../core/resolve/stand-ins.js';
import type { ComponentState } from '../../core/resolve/overrides.js';
import type { SceneNode, SceneSource } from '../../core/resolve/scene-source.js';

/** A component that everything selected has. */
export interface SharedComponent {
  readonly name: string;
  /** The first target's, as stored. */
  readonly stored: Config;
  /** In today's spelling. One that many inherit is listed once. */
  readonly configs: Config[];
  readonly origins: Set<ComponentState['origin']>;
  /** The stored keys that any of the linked ones holds as its own. */
  readonly own: Set<string>;
}

export interface SelectionSummary {
  readonly targets: readonly Target[];
  /** The one actor or template that is selected: a record, or a live actor in play mode. */
  readonly node?: SceneNode;
  readonly components: readonly SharedComponent[];
  /** Whether a component is left out because some lack it. */
  readonly isPartial?: boolean;
  /** What the targets follow, with undefined for those that follow nothing. */
  readonly templateIds: ReadonlySet<string | undefined>;
}

export function summarizeLive(live: SceneSource, target: Target): SelectionSummary | undefined {
  const node = live.node(idOf(target));
  return (
    node && {
      targets: [target],
      node,
      templateIds: new Set([node.templateId]),
      components: Array.from(live.components(node), ([name, stored]) => ({
        name,
        stored,
        configs: [modernConfig(name, stored)],
        origins: new Set(['own'] as const),
        own: new Set(),
      })),
    }
  );
}

/** While a recorder takes the edits, the fields show the values that those edits start from. */
export function inRecordersPose(
  { view, stage }: Editor,
  summary: SelectionSummary | undefined,
): SelectionSummary | undefined {
  const { recorder } = view.state;
  if (!summary || !recorder) return summary;
  const nodes = summary.targets.map(
    (target) => scopeOf(target) === recorder.scope && stage?.node(idOf(target)),
  );
  if (!nodes.every(Boolean)) return summary;
  const components = summary.components.map((component) => {
    const { name, stored } = component;
    const shown = (nodes as SceneNode[]).map((node) => stage!.component(node, name) ?? stored);
    return { ...component, configs: shown.map((config) => modernConfig(name, config)) };
  });
  return { ...summary, components };
}

/** One pass over the selection. Undefined when the project has none of it. */
export function summarize(
  project: Project,
  selected: readonly Target[],
): SelectionSummary | undefined {
  // The selection can name what the project lacks, such as an actor spawned in play mode.
  const records = selected.map((target) => project.get(target));
  const targets = selected.filter((_, index) => records[index]);
  const [first] = targets;
  if (!first) return undefined;
  const node = project.get(first)!;
  const built = builtComponents(project, scopeOf(first), node);
  let components = Array.from(built, ([name, stored]): SharedComponent => {
    return { name, stored, configs: [], origins: new Set(), own: new Set() };
  });
  components.sort((a, b) => Number(b.name === 'Transform') - Number(a.name === 'Transform'));
  let isPartial = false;
  const templateIds = new Set<string | undefined>();
  const inherited = new Set<Config>();
  const isUnshared = ({ name }: { name: string }): boolean => !built.has(name);

  for (const [index, record] of records.entries()) {
    if (!record) continue;
    const target = selected[index]!;
    const sources = project.templates.get(record.templateId)?.components ?? [];
    if (templateIds.size < templateIds.add(record.templateId).size) {
      isPartial ||= sources.some(isUnshared);
    }
    isPartial ||= record.components.some(isUnshared);
    for (const component of components) {
      const { name, configs, origins } = component;
      const entry = findEntry(record.components, name);
      const source = configIn(sources, name);
      if (entry) {
        const own = ownFields(
          entry,
          source && entry.own ? comparedSource(project, scopeOf(target), record, name) : undefined,
        );
        origins.add(!source ? 'own' : !own ? 'whole' : own.length ? 'linked' : 'inherited');
        own?.forEach((key) => component.own.add(key));
        configs.push(modernConfig(name, configOf(entry)));
      } else if (source && 'actor' in target) {
        origins.add('inherited');
        if (inherited.size < inherited.add(source).size || !configs.length) {
          configs.push(modernConfig(name, source));
        }
      } else {
        components = components.filter((other) => other !== component);
        isPartial = true;
      }
    }
  }
  return { targets, node: targets[1] ? undefined : node, components, isPartial, templateIds };
}
