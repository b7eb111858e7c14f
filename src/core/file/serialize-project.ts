import { checkLimit } from '../limits.js';
import type { Project } from '../model/project.js';
import { writeText } from './text-writer.js';

/**
 * The file's text. What no edit touched is written exactly as it was read, except that an edited
 * project has an empty list where an actor had null.
 */
export function serializeProject(project: Project): string {
  let text = '';
  try {
    text = writeText(project);
  } catch (error) {
    // The text outgrew the longest string that the platform allows.
    if (error instanceof RangeError) checkLimit('textLength', Infinity);
    throw error;
  }
  checkLimit('textLength', text.length);
  return text;
}
