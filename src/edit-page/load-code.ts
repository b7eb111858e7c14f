import { causeText } from '../core/index.js';
import type { GameClass } from '../extensions/dacha/index.js';
import { DECLARATION, NAME_KEYS, type Declaration, type Role } from './declarations.js';
import type { CodeError, GameModule, SourceFile } from './protocol.js';

export interface GameScript {
  readonly file: string;
  readonly Class: GameClass;
  readonly declaration: Declaration;
}

export interface GameCode {
  readonly engine: GameModule['engine'];
  readonly scripts: readonly GameScript[];
  readonly events: readonly string[];
  readonly errors: readonly CodeError[];
}

/** A class without a decorator still has the static that the engine needs, and its file's ending. */
function declarationOf(value: unknown, file: string): Declaration | undefined {
  if (typeof value !== 'function') return undefined;
  if (Object.hasOwn(value, DECLARATION)) return Reflect.get(value, DECLARATION) as Declaration;
  const [role, key] = Object.entries(NAME_KEYS).find(([, it]) => Reflect.get(value, it)) ?? [];
  if (!key) return undefined;
  const name = String(Reflect.get(value, key));
  if (/\.shader\.\w+$/.test(file)) return { role: 'shaders', name };
  return { role: /\.filter-effect\.\w+$/.test(file) ? 'filterEffects' : (role as Role), name };
}

/** Runs the game's modules. One that throws is reported, and the others still count. */
export async function loadCode(module: GameModule): Promise<GameCode> {
  const scripts = new Map<string, GameScript>();
  const events = new Set<string>();
  const errors: CodeError[] = [];

  async function exportsOf({
    file,
    load,
  }: SourceFile): Promise<Record<string, unknown> | undefined> {
    try {
      return await load();
    } catch (error) {
      console.error(error);
      return void errors.push({ file, text: `It threw while loading. ${causeText(error)}` });
    }
  }

  function add(file: string, value: unknown): Declaration | undefined {
    const declaration = declarationOf(value, file);
    if (!declaration) return undefined;
    const key = `${declaration.role} ${declaration.name}`;
    const earlier = scripts.get(key);
    if (
      earlier &&
      earlier.Class !== value &&
      module.classes.some((it) => it.file === earlier.file)
    ) {
      errors.push({ file, text: `${earlier.file} has the name “${declaration.name}” too.` });
    }
    scripts.set(key, { file, Class: value as GameClass, declaration });
    return declaration;
  }

  for (const library of module.libraries) {
    const exports = (await exportsOf(library)) ?? {};
    for (const value of Object.values(exports).flat()) add(library.file, value);
  }
  for (const source of module.classes) {
    const exports = await exportsOf(source);
    if (!exports || add(source.file, exports.default)) continue;
    errors.push({ file: source.file, text: 'Its default export is not a decorated class.' });
  }
  for (const source of module.events) {
    for (const value of Object.values((await exportsOf(source)) ?? {})) {
      if (typeof value === 'string' && value) events.add(value);
    }
  }
  return { engine: module.engine, scripts: [...scripts.values()], events: [...events], errors };
}
