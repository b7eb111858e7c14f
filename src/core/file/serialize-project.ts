import { checkLimit, limits } from '../limits.js';
import type { Project } from '../model/project.js';
import { writeText } from './text-writer.js';
import { writeProject } from './write-project.js';

function unlessTooLong(write: () => string): string | undefined {
  try {
    const text = write();
    return text.length > limits.textLength ? undefined : text;
  } catch (error) {
    // The text outgrew the longest string that the platform allows.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/**
 * The file's text. What no edit touched is written exactly as it was read, except that an edited
 * project has an empty list where an actor had null. One that would be too long is put on one line.
 */
export function serializeProject(project: Project): string {
  const text =
    unlessTooLong(() => writeText(project)) ??
    unlessTooLong(() => project.numbers.stringify(writeProject(project)));
  if (text === undefined) checkLimit('textLength', Infinity);
  return text!;
}
