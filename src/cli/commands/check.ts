import { validateProject, type ProjectFault } from '../../core/problems/validate-project.js';
import { assetFile, ASSETS_OPTION, findAssets } from '../shared/assets.js';
import { CliError, defineCommand, EXIT, print } from '../shared/command.js';
import { COMPONENTS_OPTION, loadComponents } from '../shared/components.js';
import { readText } from '../shared/files.js';

const SHOWN_PLACES = 3;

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
    const faults = await validateProject(text, {
      components: await loadComponents(options.components),
      assetExists: options['no-assets']
        ? undefined
        : async (asset) => !!(await assetFile(folder, asset)),
    });
    if (faults[0]?.kind === 'file') throw new CliError(`${path}: ${faults[0].text}`);

    if (options.json) console.log(JSON.stringify(faults, null, 2));
    else if (faults.length) for (const fault of faults) printFault(path, fault);
    else print(`${path}: no problems`);
    return faults.length ? EXIT.found : EXIT.ok;
  },
});
