import { causeText, ProjectError } from '../../core/index.js';

export const strings = {
  'dacha.system': 'The system {name} threw: {cause}',
  'dacha.behavior': 'The behaviour {name} of “{actor}” threw: {cause}',
  'dacha.component': 'The component {name} threw: {cause}',
  'dacha.shader': 'The shader {name} threw: {cause}',
  'dacha.filterEffect': 'The filter effect {name} threw: {cause}',
  'dacha.script': 'The script {place} threw: {cause}',
  'dacha.start': 'The game could not start: {cause}',
  'dacha.uncaught': 'An error was not caught while playing: {cause}',
};

/** An error that already names its script keeps that name as it passes through other scripts. */
export function gameError(
  key: keyof typeof strings,
  cause: unknown,
  params: Record<string, string> = {},
): ProjectError {
  if (cause instanceof ProjectError) return cause;
  return new ProjectError(key, { ...params, cause: causeText(cause) }, { cause, strings });
}
