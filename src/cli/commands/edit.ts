import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import { describeError } from '../../edit-page/protocol.js';
import { readGameConfig } from '../edit/game-config.js';
import { GameFolder } from '../edit/game-folder.js';
import type { Game } from '../edit/game.js';
import { CliError, defineCommand, print } from '../shared/command.js';

const warn = (line: string): void => print(line, process.stderr);

function parsePort(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new CliError(`--port must be a whole number up to 65535, and not "${text}".`);
}

async function findFolder(path: string): Promise<GameFolder> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isDirectory()) return new GameFolder(await realpath(path));
  // As the default command, this one gets the mistyped names of the others.
  const fault = found
    ? `${path}: This is not a folder.`
    : `There is no command or folder "${path}".`;
  throw new CliError(`${fault} See "scene-elements --help".`);
}

function printErrors(game: Game): void {
  let printed = '';
  game.subscribe(({ errors }) => {
    const lines = errors.map(describeError);
    if (lines.join() === printed) return;
    printed = lines.join();
    if (lines.length) lines.forEach(warn);
    else print('The code compiles again.');
  });
}

export const edit = defineCommand({
  summary: "Opens the editor on a game's folder, and runs its code. This is the default command.",
  arguments: ['[folder]'],
  options: {
    port: { value: 'number', help: 'The port to listen on. By default 7420, or any that is free' },
    'no-open': { help: 'Prints the address, and does not open a browser' },
  },

  async run([path = '.'], options) {
    const port = parsePort(options.port);
    const folder = await findFolder(path);
    const config = await readGameConfig(folder);
    // The compilers take a while to load, and `--help` has no need of them.
    const { Game } = await import('../edit/game.js');
    const { serve } = await import('../edit/server.js');
    const game = new Game(folder, config);
    const server = await serve(game, port);
    printErrors(game);
    await game.start(warn);

    print(`Editing ${folder.root} at`);
    print(`  ${server.url}`);
    print('Press Ctrl+C to stop.');
    if (!options['no-open']) {
      const { default: open } = await import('open');
      const giveUp = (): void => warn('No browser could be started. Open that address yourself.');
      await open(server.url).then((browser) => browser.on('error', giveUp), giveUp);
    }

    // A save that is under way finishes before the process ends.
    await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
    server.close();
    await game.stop();
  },
});
