import { checkLimit } from '../limits.js';
import type { Project } from '../model/project.js';
import { reparse } from './exact-json.js';
import { patchText } from './patch-text.js';
import { detectStyle, printJson } from './text-style.js';
import { writeProject } from './write-project.js';

/** Projects whose source is exactly what printing its value gives, as most files' is. */
const plainlyPrinted = new WeakSet<Project>();

const NULL_LIST = /"(children|components)"\s*:\s*null/;

function print(project: Project, mends?: boolean): string {
  const style = detectStyle(project.source, project.numbers);
  const source = project.source.trim();
  const value = writeProject(project, mends);
  let text = printJson(value, style);
  if (text !== source && !plainlyPrinted.has(project)) {
    const old = reparse(source, project.numbers);
    if (printJson(old, style) === source) plainlyPrinted.add(project);
    else text = patchText(source, style, old, value);
  }
  return style.lead + text + style.trail;
}

/**
 * The file's text. What no edit touched is written exactly as it was read, except that an edited
 * project has an empty list where an actor had null.
 */
export function serializeProject(project: Project): string {
  let text = '';
  try {
    text = print(project);
    // dacha rejects an actor with a null list. Mending it here, not in a command, slows no edit.
    if (text !== project.source && NULL_LIST.test(text)) text = print(project, true);
  } catch (error) {
    // The text outgrew the longest string that the platform allows.
    if (error instanceof RangeError) checkLimit('textLength', Infinity);
    throw error;
  }
  checkLimit('textLength', text.length);
  return text;
}
