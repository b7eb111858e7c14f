export const EXIT = {
  ok: 0,
  /** The command ran, and found problems or conflicts. */
  found: 1,
  /** The command could not run, and wrote nothing. */
  failed: 2,
} as const;

/** A fault of the input, not of the program. It is printed as one line, with no stack. */
export class CliError extends Error {}

export interface Option {
  /** What `--help` calls its value. An option without one is a switch. */
  readonly value?: string;
  readonly help: string;
}

type Options = Readonly<Record<string, Option>>;

export type OptionValues<Of extends Options> = {
  readonly [Name in keyof Of]?: Of[Name] extends { value: string } ? string : boolean;
};

export interface Command<Of extends Options = Options> {
  /** One sentence. */
  readonly summary: string;
  /** In order. `<name>` is required and `[name]` is not. */
  readonly arguments: readonly string[];
  /** The command takes other numbers of arguments too, and checks them itself. */
  readonly countsArguments?: boolean;
  readonly options?: Of;
  /** Gets at least the required arguments. Resolves to the exit code, by default 0. */
  run(args: readonly string[], options: OptionValues<Of>): Promise<number | void>;
}

/** Types the values that `run` gets from the options that the command lists. */
export function defineCommand<const Of extends Options>(command: Command<Of>): Command {
  return command as Command;
}

/** Prints a line. Names in a project are anybody's text, so they must not steer the terminal. */
export function print(line: string, stream: NodeJS.WritableStream = process.stdout): void {
  stream.write(`${line.replace(/\p{Cc}/gu, '\uFFFD')}\n`);
}
