import type { Change, RecordEdit } from '../model/change.js';
import { configIn } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { configOf, displayName, type NodeRecord } from '../model/record.js';
import { ProjectError } from '../project-error.js';
import { optionFaults } from './dacha/options.js';
import type { ComponentRegistry } from './registry.js';
import { allRecords } from './uses.js';
import { addedFaults, type FieldProblem } from './validate.js';

function refuse(record: NodeRecord, fault: FieldProblem | undefined): void {
  if (!fault) return;
  throw new ProjectError('field.breaks', { name: displayName(record), problem: fault.message });
}

/**
 * Throws when a change that has just been made gives a record or an option a value that breaks the
 * game. Damage that was there before may stay, and may be copied with its record or from a template.
 */
export function refuseBreakingChange(
  project: Project,
  components: ComponentRegistry,
  { records, settings }: Change,
): void {
  const templateBefore = (id: string | undefined): NodeRecord | undefined =>
    records.get(null)?.get(id!)?.before ?? project.templates.get(id);

  const checkRecord = ({ before, after }: RecordEdit): void => {
    if (!before || !after || before.components === after.components) return;
    for (const entry of after.components) {
      const { name } = entry;
      const faults = before.components.includes(entry)
        ? []
        : components.faults(name, configOf(entry));
      if (!faults.length) continue;
      const sources = [before, templateBefore(before.templateId), templateBefore(after.templateId)];
      const added = sources.map((source) => {
        const config = configIn(source?.components, name);
        return config ? addedFaults(components.faults(name, config), faults) : faults;
      });
      if (added.every(({ length }) => length)) refuse(after, added[0]![0]);
    }
  };

  for (const edits of records.values()) edits.forEach(checkRecord);
  const [fault] = settings
    ? addedFaults(optionFaults(settings.before), optionFaults(settings.after))
    : [];
  if (fault) throw new ProjectError('field.invalid', fault.message.params);
}

/** Throws when what was copied, from wherever, has a component or a value that the game cannot run. */
export function refuseBreakingPaste(
  project: Project,
  components: ComponentRegistry,
  clipped: Project,
): void {
  for (const [scope, record] of allRecords(clipped)) {
    // A template that the project has is not pasted.
    if (scope === null && project.templates.has(record.id)) continue;
    for (const entry of record.components) {
      components.requireAddable(entry.name, project);
      const faults = components.check(entry.name, entry.config);
      refuse(
        record,
        faults.find(({ breaksGame }) => breaksGame),
      );
    }
  }
}
