// Takes the place of `dacha-workbench/decorators` in a game's code.
import {
  DECLARATION,
  NAME_KEYS,
  type Declaration,
  type DeclaredField,
  type Role,
} from './declarations.js';

type ClassDecorator = (Class: { readonly name: string; readonly prototype: object }) => void;
type PropertyDecorator = (prototype: object, property: string) => void;

const propertyFields = new WeakMap<object, DeclaredField[]>();
const propertyTypes = new WeakMap<object, Record<string, string>>();

/** Those of the base classes come first. */
function fieldsOn(prototype: object | null): DeclaredField[] {
  if (!prototype) return [];
  return [...fieldsOn(Object.getPrototypeOf(prototype)), ...(propertyFields.get(prototype) ?? [])];
}

const definer =
  (role: Role) =>
  (options: Partial<Declaration> = {}): ClassDecorator =>
  (Class) => {
    const { name = Class.name, fields = [] } = options;
    const declaration = {
      ...options,
      role,
      name,
      fields: [...fields, ...fieldsOn(Class.prototype)],
    };
    Object.assign(Class, { [NAME_KEYS[role]]: name, [DECLARATION]: declaration });
  };

export const DefineComponent = definer('components');
export const DefineSystem = definer('systems');
export const DefineBehavior = definer('behaviors');
export const DefineShader = definer('shaders');
export const DefineFilterEffect = definer('filterEffects');
export const DefineAsset = definer('assets');

export const DefineField =
  (options: Partial<DeclaredField> = {}): PropertyDecorator =>
  (prototype, property) => {
    const { name = property, type = propertyTypes.get(prototype)?.[property] } = options;
    const earlier = propertyFields.get(prototype) ?? [];
    propertyFields.set(prototype, [...earlier, { ...options, name, type }]);
  };

/** The compiler puts it after a property's own decorators, so that it runs before them. */
export const __designType =
  (type: string): PropertyDecorator =>
  (prototype, property) => {
    propertyTypes.set(prototype, { ...propertyTypes.get(prototype), [property]: type });
  };
