import { diffProjects } from '../../core/diff/diff-projects.js';
import { CliError, defineCommand, EXIT, print } from '../shared/command.js';
import { readVersion } from '../shared/versions.js';

const NO_PROJECT = '{ "scenes": [], "templates": [] }';

interface Sides {
  readonly before: string;
  readonly after: string;
  /** The file's path in the repository, when git is the caller. */
  readonly name?: string;
}

/** git gives a driver the path, then a file, a hash and a mode for each side, and two more for a rename. */
function sidesOf(args: readonly string[]): Sides {
  if (args.length === 2) return { before: args[0]!, after: args[1]! };
  if (args.length === 7 || args.length === 9) {
    return { before: args[1]!, after: args[4]!, name: args[7] ?? args[0] };
  }
  throw new CliError('Give two files. Usage: scene-elements diff <before> <after>');
}

export const diff = defineCommand({
  summary: "Prints what changed, by name. It is git's diff driver too.",
  arguments: ['<before>', '<after>'],
  countsArguments: true,
  options: {
    json: { help: 'Prints the differences as JSON' },
    'exit-code': { help: 'Exits with 1 if there are differences' },
  },

  async run(args, options) {
    // For a file in the middle of a merge, git gives its path alone.
    if (args.length === 1 && process.env.GIT_DIFF_PATH_COUNTER)
      return print(`${args[0]}: unmerged`);
    const { name, ...paths } = sidesOf(args);
    const before = await readVersion(paths.before, name && `${name} (before)`);
    const after = await readVersion(paths.after, name && `${name} (after)`);
    const differences = diffProjects(before ?? NO_PROJECT, after ?? NO_PROJECT);

    if (options.json) {
      const plain = differences.map(({ kind, text, target, instances }) => ({
        kind,
        text,
        target,
        instances,
      }));
      console.log(JSON.stringify(plain, null, 2));
    } else {
      if (name) print(differences.length ? `${name}:` : `${name}: only its formatting changed`);
      for (const { text } of differences) print(name ? `  ${text}` : text);
    }
    return options['exit-code'] && differences.length ? EXIT.found : EXIT.ok;
  },
});
