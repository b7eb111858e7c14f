import type { ProjectError } from '../../core/index.js';
import type { GameClass } from './dacha-game.js';
import type { Actor } from './engine-types.js';
import { gameError } from './strings.js';

type Role = 'system' | 'behavior' | 'component' | 'shader' | 'filterEffect';
type Method = (...args: unknown[]) => unknown;

/** The rest of a frame can go on after one of these has thrown. */
const FRAME_METHODS = ['update', 'fixedUpdate'];

function methodsOf(script: object): Set<string> {
  const names = new Set<string>();
  for (let at = script; at && at !== Object.prototype; at = Object.getPrototypeOf(at) as object) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      const isCalledByEngine = /^(update|fixedUpdate|create|destroy|on(World|Scene)\w+)$/.test(
        name,
      );
      if (isCalledByEngine && typeof value === 'function') names.add(name);
    }
  }
  return names;
}

/** The same class to the engine, except that what it throws names it. */
export function watchClass(
  Class: GameClass,
  role: Role,
  name: string,
  onError: (error: ProjectError) => void,
): GameClass {
  return new Proxy(Class, {
    construct(_, args: [{ actor?: Actor }?]): object {
      const named = (cause: unknown): ProjectError =>
        gameError(`dacha.${role}`, cause, { name, actor: args[0]?.actor?.name ?? '' });
      const rethrow = (cause: unknown): never => {
        throw named(cause);
      };
      let script: Record<string, Method>;
      try {
        script = Reflect.construct(Class, args) as typeof script;
      } catch (cause) {
        return rethrow(cause);
      }
      for (const key of role === 'component' ? [] : methodsOf(script)) {
        const method = script[key]!;
        script[key] = (...given): unknown => {
          try {
            const result = method.apply(script, given);
            return result instanceof Promise ? result.catch(rethrow) : result;
          } catch (cause) {
            return FRAME_METHODS.includes(key) ? onError(named(cause)) : rethrow(cause);
          }
        };
      }
      return script;
    },
  });
}
