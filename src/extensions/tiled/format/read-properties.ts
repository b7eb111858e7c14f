import { isRaw, type Entry } from './entry.js';
import { quoted } from './messages.js';
import type { Classed, TiledProperties, TiledProperty } from './properties.js';

function typeOfValue(value: unknown): string {
  if (Array.isArray(value)) return 'list';
  if (isRaw(value)) return 'class';
  return typeof value === 'number' ? 'float' : typeof value === 'boolean' ? 'bool' : 'string';
}

/** JSON has values by name for a class's members, and for all properties before Tiled 1.2. */
function entriesByName(values: Entry, types?: Entry): Entry[] {
  return Object.entries(values.raw).map(([name, value]) =>
    values.part({ name, value, type: types?.raw[name] }, `the property ${quoted(name)}`),
  );
}

function readValue(entry: Entry): TiledProperty {
  const { value } = entry.raw;
  const type = entry.text('type') || typeOfValue(value);
  switch (type) {
    case 'int':
    case 'float':
    case 'object':
      return { type, value: entry.number('value', 0) };
    case 'bool':
      return { type, value: entry.flag('value') };
    case 'color':
      return { type, value: entry.color('value') ?? '' };
    case 'file':
      return { type, value: entry.path('value') };
    case 'class':
      return {
        type,
        value: isRaw(value) ? byName(entriesByName(entry.child('value'))) : readProperties(entry),
      };
    case 'list': {
      const items = entry.list(Array.isArray(value) ? 'value' : 'items');
      const entries = items.map((item) =>
        entry.part(isRaw(item) && 'value' in item ? item : { value: item }),
      );
      return { type, value: entries.map(readProperty) };
    }
    default:
      return { type: 'string', value: entry.text('value') };
  }
}

function readProperty(entry: Entry): TiledProperty {
  const typeName = entry.text('propertytype');
  return { ...readValue(entry), ...(typeName && { typeName }) };
}

function byName(entries: readonly Entry[]): TiledProperties {
  return new Map(entries.map((entry) => [entry.text('name'), readProperty(entry)]));
}

export function readProperties(entry: Entry): TiledProperties {
  return byName(
    isRaw(entry.raw.properties)
      ? entriesByName(entry.child('properties'), entry.child('propertytypes'))
      : entry.children('properties', 'property'),
  );
}

export function readClassed(entry: Entry): Classed {
  return { className: entry.text('class'), properties: readProperties(entry) };
}

/** The class of an object or a tile, which only Tiled 1.9 spells `class`. */
export function readTypeOrClass(entry: Entry): string {
  return entry.text('class') || entry.text('type');
}
