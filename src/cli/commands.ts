import type { Command } from './shared/command.js';

/** In the order that `--help` lists them. Each is loaded only when it is needed. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  edit: async () => (await import('./commands/edit.js')).edit,
  check: async () => (await import('./commands/check.js')).check,
  diff: async () => (await import('./commands/diff.js')).diff,
  merge: async () => (await import('./commands/merge.js')).merge,
  render: async () => (await import('./commands/render.js')).render,
  import: async () => (await import('./commands/import.js')).importCommand,
  export: async () => (await import('./commands/export.js')).exportCommand,
};

/** Runs when the first argument names no command. */
export const DEFAULT_COMMAND = 'edit';
