import { isEmptyChange } from '../changes/change-builder.js';
import type { ComponentDefinition } from '../components/define-component.js';
import { ComponentRegistry } from '../components/registry.js';
import type { Project } from '../model/project.js';
import { changeBetween } from '../versions/change-between.js';
import { comparable, toProject, type Version } from '../versions/comparable.js';
import { conflictsOf, type Conflict } from './conflicts.js';
import { mergeVersions } from './merge-versions.js';

export interface MergeOptions {
  /** Your own components, so that their references are known for what they are. */
  readonly components?: readonly ComponentDefinition[];
}

export interface MergeResult {
  /** Valid whether or not there are conflicts. It holds them, and saves them. */
  readonly project: Project;
  readonly conflicts: readonly Conflict[];
}

function registryFor(
  project: Project,
  definitions: MergeOptions['components'] = [],
): ComponentRegistry {
  const components = new ComponentRegistry();
  components.define(...definitions);
  components.adaptTo(project);
  return components;
}

/**
 * Joins what two authors did to one version, by id and field by field. The result's text is `ours`
 * wherever nothing changed. With no base, it keeps all that either side has, and every value that
 * differs is a conflict. None of the three is changed.
 */
export function mergeProjects(
  base: Version | undefined,
  ours: Version,
  theirs: Version,
  { components }: MergeOptions = {},
): MergeResult {
  const mine = toProject(ours);
  const old = base === undefined ? undefined : comparable(mine, base);
  const other = comparable(old ?? mine, theirs);

  const isUntouched = old?.source === mine.source && isEmptyChange(changeBetween(old, mine));
  if (isUntouched) {
    const project = toProject(theirs).clone();
    return { project, conflicts: conflictsOf(project) };
  }
  const versions = { base: old, ours: mine, theirs: other };
  const { project } = mergeVersions(versions, registryFor(mine, components));
  return { project, conflicts: conflictsOf(project) };
}
