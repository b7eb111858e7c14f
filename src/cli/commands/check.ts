import { parseProject } from '../../core/file/parse-project.js';
import { conflictsOf } from '../../core/merge/conflicts.js';
import { CONFLICTS_KEY } from '../../core/merge/conflict-format.js';
import { validateProject, type ProjectFault } from '../../core/problems/validate-project.js';
import { assetFile, ASSETS_OPTION, findAssets } from '../shared/assets.js';
import { CliError, defineCommand, EXIT, print } from '../shared/command.js';
import { COMPONENTS_OPTION, loadComponents } from '../shared/components.js';
import { EXTENSIONS } from '../shared/extensions.js';
import { readText } from '../shared/files.js';

const SHOWN_PLACES = 3;

/** The game runs with them, but a file that holds any is not ready to be committed. */
function conflictsIn(text: string): ProjectFault[] {
  if (!text.includes(CONFLICTS_KEY)) return [];
  return conflictsOf(parseProject(text)).map(({ text, target }) => ({
    kind: 'conflict',
    severity: 'warning',
    text: `Unresolved conflict: ${text}`,
    targets: target && ('actor' in target || 'template' in target) ? [target] : [],
    places: [],
  }));
}

function printFault(path: string, { severity, text, places }: ProjectFault): void {
  print(`${path}: ${severity}: ${text}`);
  for (const place of places.slice(0, SHOWN_PLACES)) print(`  ${place}`);
  if (places.length > SHOWN_PLACES) print(`  and ${places.length - SHOWN_PLACES} more`);
}

export const check = defineCommand({
  summary: 'Lists the problems of a project, and exits with 1 if there are any.',
  arguments: ['<project>'],
  options: {
    assets: ASSETS_OPTION,
    'no-assets': { help: 'Does not look for missing files' },
    components: COMPONENTS_OPTION,
    json: { help: 'Prints the problems as JSON' },
  },

  async run(args, options) {
    const path = args[0]!;
    const text = await readText(path);
    const folder = await findAssets(path, options.assets);
    const problems = await validateProject(text, {
      components: await loadComponents(options.components),
      extensions: EXTENSIONS,
      assetExists: options['no-assets']
        ? undefined
        : async (asset) => !!(await assetFile(folder, asset)),
    });
    if (problems[0]?.kind === 'file') throw new CliError(`${path}: ${problems[0].text}`);
    const faults = [...problems, ...conflictsIn(text)];

    if (options.json) console.log(JSON.stringify(faults, null, 2));
    else if (faults.length) for (const fault of faults) printFault(path, fault);
    else print(`${path}: no problems`);
    return faults.length ? EXIT.found : EXIT.ok;
  },
});
