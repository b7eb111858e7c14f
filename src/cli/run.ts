import { readFile } from 'node:fs/promises';
import { parseArgs, type ParseArgsOptionsConfig } from 'node:util';
import { ProjectError } from '../core/project-error.js';
import { COMMANDS, DEFAULT_COMMAND } from './commands.js';
import { commandHelp, generalHelp, usage } from './help.js';
import { CliError, EXIT, print, type Command } from './shared/command.js';

type Parsed = { positionals: string[]; values: Record<string, boolean | undefined> };

/** `parseArgs` takes a value such as `-90,0` for an option, unless `=` joins it to its own. */
function joinNegatives(args: readonly string[], command: Command): string[] {
  const takesValue = (arg = ''): boolean =>
    arg.startsWith('--') && !!command.options?.[arg.slice(2)]?.value;
  const isJoined = (at: number): boolean =>
    /^-\.?\d/.test(args[at] ?? '') && takesValue(args[at - 1]);
  return args.flatMap((arg, at) => {
    if (isJoined(at)) return [];
    return isJoined(at + 1) ? `${arg}=${args[at + 1]}` : arg;
  });
}

function parse(name: string, command: Command, args: string[]): Parsed {
  const options: ParseArgsOptionsConfig = { help: { type: 'boolean', short: 'h' } };
  for (const [option, { value }] of Object.entries(command.options ?? {})) {
    options[option] = { type: value ? 'string' : 'boolean' };
  }
  try {
    return parseArgs({
      args: joinNegatives(args, command),
      options,
      allowPositionals: true,
    }) as Parsed;
  } catch (error) {
    const reason = (error as Error).message.replaceAll('\n', ' ');
    throw new CliError(`${reason} See "scene-elements ${name} --help".`);
  }
}

async function runCommand(name: string, args: string[]): Promise<number | void> {
  const command = await COMMANDS[name]!();
  const { positionals, values } = parse(name, command, args);
  if (values.help) return console.log(commandHelp(name, command));
  if (command.countsArguments) return command.run(positionals, values);

  const hint = `Usage: scene-elements ${usage(name, command)}`;
  const missing = command.arguments[positionals.length];
  const extra = positionals[command.arguments.length];
  if (missing?.startsWith('<')) throw new CliError(`${missing} is missing. ${hint}`);
  if (extra !== undefined) throw new CliError(`"${extra}" is one argument too many. ${hint}`);
  return command.run(positionals, values);
}

async function version(): Promise<string> {
  const text = await readFile(new URL('../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(text) as { version: string }).version;
}

async function dispatch(args: string[]): Promise<number | void> {
  const [first = '', ...rest] = args;
  if (Object.hasOwn(COMMANDS, first)) return runCommand(first, rest);
  if (first === '--help' || first === '-h') return console.log(await generalHelp());
  if (first === '--version') return console.log(await version());
  return runCommand(DEFAULT_COMMAND, args);
}

/** Runs a command line, and resolves to its exit code. */
export async function run(args: string[]): Promise<number> {
  try {
    return (await dispatch(args)) ?? EXIT.ok;
  } catch (error) {
    const isExpected = error instanceof CliError || error instanceof ProjectError;
    if (isExpected) print(`scene-elements: ${error.message}`, process.stderr);
    else console.error(error);
    return EXIT.failed;
  }
}
