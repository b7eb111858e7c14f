import { COMMANDS } from './commands.js';
import type { Command } from './shared/command.js';

function table(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`);
}

export const usage = (name: string, command: Command): string =>
  [name, ...command.arguments].join(' ');

export function commandHelp(name: string, command: Command): string {
  const options = Object.entries(command.options ?? {}).map(
    ([option, { value, help }]) => [`--${option}${value ? ` <${value}>` : ''}`, help] as const,
  );
  return [
    `Usage: scene-elements ${usage(name, command)} [options]`,
    '',
    command.summary,
    '',
    'Options:',
    ...table([...options, ['-h, --help', 'Shows this help']]),
  ].join('\n');
}

export async function generalHelp(): Promise<string> {
  const rows = Object.entries(COMMANDS).map(async ([name, load]) => {
    const command = await load();
    return [usage(name, command), command.summary] as const;
  });
  return [
    'Usage: scene-elements <command> [options]',
    '',
    'Commands:',
    ...table(await Promise.all(rows)),
    '',
    'Run "scene-elements <command> --help" for its options, or "scene-elements --version".',
    'The exit code is 0 if all is well, 1 for problems or conflicts, and 2 for an error.',
  ].join('\n');
}
