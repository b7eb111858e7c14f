import { expect } from '@open-wc/testing';
import { Registry } from '../../../src/core/extensions/registry.js';
import { defineComponent } from '../../../src/core/components/define-component.js';
import { defaultValue, selectOptions } from '../../../src/core/components/field-values.js';
import { field } from '../../../src/core/components/field.js';
import { inferField } from '../../../src/core/components/infer.js';
import { ComponentRegistry } from '../../../src/core/components/registry.js';
import { allRecords, componentNamesIn } from '../../../src/core/components/uses.js';
import { parseProject, ProjectError } from '../../../src/core/index.js';
import { game, node } from '../../runtime/game.js';
import { describeReal, realText } from '../../support/real-projects.js';

const Loot = defineComponent('Loot', {
  chance: field.number({ default: 0.5, min: 0, max: 1 }),
  tags: field.multiSelect(['rare', 'cursed']),
  icon: field.optional(field.asset()),
  curse: field.string({ default: 'slow', when: { tags: 'cursed' } }),
  drops: field.list(
    field.struct({ id: field.id(), item: field.template(), count: field.number({ default: 1 }) }),
  ),
  keeper: field.actor(),
});

let registry;
let project;
const set = (name, config, key, value) => registry.withField(name, config, key, value, project);

beforeEach(() => {
  registry = new ComponentRegistry();
  registry.define(Loot);
  project = game();
});

describe('component defaults', () => {
  it('writes the visible fields only', () => {
    expect(registry.defaults('Collider', project)).to.eql({
      type: 'box',
      sizeX: 10,
      sizeY: 10,
      offsetX: 0,
      offsetY: 0,
      layer: 'default',
      debugColor: '#4DFFB8',
      disabled: false,
    });
    expect(registry.defaults('Loot', project)).to.eql({
      chance: 0.5,
      tags: [],
      drops: [],
      keeper: '',
    });
  });

  it('gives every built-in defaults that its own definition accepts', () => {
    for (const name of registry.names()) {
      const { fields } = registry.get(name);
      expect(() => defineComponent(name, fields), name).not.to.throw();
      expect(registry.check(name, registry.defaults(name, project)), name).to.eql([]);
    }
  });

  it('gives each new list item a fresh id', () => {
    const { item } = registry.get('KeyboardControl').fields.inputEventBindings;
    const { id, ...rest } = defaultValue(item);
    expect(rest).to.eql({
      key: '',
      pressed: true,
      keepEmit: false,
      eventType: 'Action',
      attrs: [],
    });
    expect(id).to.have.length(36).and.not.equal(defaultValue(item).id);
  });

  it('takes neutral values from a use of a component with no definition', () => {
    const Health = { points: 9, boss: true, name: 'Ada', hits: [1], bar: { width: 4 } };
    project = game({ actors: [node('a'), node('b', { Health })] });
    expect(registry.defaults('Health', project)).to.eql({
      points: 0,
      boss: false,
      name: '',
      hits: [],
      bar: { width: 0 },
    });
    expect(registry.defaults('Unused', project)).to.eql({});
    expect([...componentNamesIn(project)]).to.eql(['Health']);
  });

  it('keeps definitions to one registry, and announces them', () => {
    let changes = 0;
    const definitions = new Registry();
    const other = new ComponentRegistry(definitions);
    definitions.subscribe(() => changes++);
    expect(other.get('Loot')).to.equal(undefined);
    other.define(Loot);
    expect(changes).to.equal(1);
  });
});

describe('editing a field', () => {
  it('deletes what it hides, restores what it shows, and keeps the rest in order', () => {
    const box = { sizeY: 3, custom: 1, type: 'box', sizeX: 2, offsetX: 0 };
    const circle = set('Collider', box, 'type', 'circle');
    expect(JSON.stringify(circle)).to.equal('{"custom":1,"type":"circle","offsetX":0,"radius":1}');
    expect(set('Collider', { ...circle, radius: 8 }, 'type', 'capsule')).to.include({
      radius: 8,
      height: 5,
    });
  });

  it('shows a field that depends on an item of a multi-select', () => {
    expect(set('Loot', { tags: [] }, 'tags', ['rare', 'cursed']).curse).to.equal('slow');
  });

  it('shows a field whose condition is a function of its siblings', () => {
    const heat = field.number({ default: 3, when: ({ level }) => level > 2 });
    registry.define(defineComponent('Fire', { level: field.number(), heat }));
    expect(set('Fire', {}, 'level', 5)).to.eql({ level: 5, heat: 3 });
    expect(set('Fire', { level: 5, heat: 9 }, 'level', 1)).to.eql({ level: 1 });
  });

  it('shows and hides inside lists, and resets a value whose type was switched', () => {
    const attrs = [{ id: 'a', name: 'n', type: 'string', value: 'text' }];
    const binding = { id: 'b', pressed: true, keepEmit: true, attrs };
    const edited = [{ ...binding, pressed: false, attrs: [{ ...attrs[0], type: 'number' }] }];
    const config = { inputEventBindings: [binding] };
    expect(set('KeyboardControl', config, 'inputEventBindings', edited)).to.eql({
      inputEventBindings: [
        { id: 'b', pressed: false, attrs: [{ id: 'a', name: 'n', type: 'number', value: 0 }] },
      ],
    });
  });

  it('stores false, 0 and ""', () => {
    expect(set('Sprite', { flipX: true }, 'flipX', false)).to.eql({ flipX: false });
    expect(set('Sprite', {}, 'opacity', 0)).to.eql({ opacity: 0 });
    expect(set('Shape', { fill: '#fff' }, 'fill', '')).to.eql({ fill: '' });
  });

  for (const [name, key, value, message] of [
    ['Sprite', 'opacity', 2, 'Sprite.opacity must be at most 1.'],
    ['Sprite', 'slice', 1.5, 'must be a whole number'],
    ['Sprite', 'width', '4', 'must be a number, but is a string'],
    ['Sprite', 'width', undefined, 'must be a number, but is missing'],
    ['Sprite', 'fit', 'tile', 'must be one of stretch, repeat, but is “tile”'],
    ['Sprite', 'color', 'blurple', 'must be a colour'],
    ['Transform', 'offsetX', NaN, 'NaN'],
    ['Loot', 'tags', ['common'], 'Loot.tags[0] must be one of'],
    ['Loot', 'drops', [{ count: null }], 'Loot.drops[0].count must be a number, but is null.'],
    ['Custom', 'when', { at: new Date(0) }, 'Date'],
  ]) {
    it(`refuses with “${message}”`, () => {
      expect(() => set(name, { width: 1 }, key, value)).to.throw(ProjectError, message);
    });
  }

  it('is not blocked by damage beside the edit, even in a list that is reordered', () => {
    const drops = [
      { id: 'a', item: null, count: 1 },
      { id: 'b', item: '', count: 'many' },
    ];
    const edited = [drops[1], { ...drops[0], count: 2 }];
    expect(set('Loot', { chance: null, drops }, 'drops', edited).drops).to.eql(edited);
  });

  it('accepts a dangling value in a select whose options come from the project', () => {
    expect(set('Sprite', {}, 'sortingLayer', 'gone')).to.eql({ sortingLayer: 'gone' });
    const layers = [{ id: '1', name: 'units' }];
    project = game({ globalOptions: [{ name: 'sorting', options: { layers } }] });
    expect(selectOptions(registry.get('Sprite').fields.sortingLayer, project, {})).to.eql([
      { value: 'units', label: 'units' },
    ]);
  });

  it('removes an optional or unknown key for undefined', () => {
    expect(set('Loot', { icon: 'a.png', extra: 1 }, 'icon', undefined)).to.eql({ extra: 1 });
    expect(set('Loot', { extra: 1 }, 'extra', undefined)).to.eql({});
  });

  it('keeps no tie to the value that it was given', () => {
    const value = [{ x: 1 }];
    const config = set('Path', {}, 'points', value);
    value[0].x = 2;
    expect(config).to.eql({ points: [{ x: 1 }] });
    expect(set('Path', config, 'points', [{ x: 1 }])).to.equal(config);
  });

  it('takes __proto__ and constructor as ordinary names', () => {
    const config = set('constructor', {}, '__proto__', { polluted: true });
    expect(JSON.stringify(config)).to.equal('{"__proto__":{"polluted":true}}');
    expect(set('Sprite', {}, 'constructor', 1)).to.eql({ constructor: 1 });
  });
});

describe('checking stored values', () => {
  it('lists null and wrongly typed values, but not missing or unknown ones', () => {
    const config = { chance: null, icon: null, drops: [{ count: '2' }], extra: null };
    expect(registry.check('Loot', config).map(({ path }) => path)).to.eql([
      ['chance'],
      ['drops', 0, 'count'],
    ]);
  });
});

describe('mapping references', () => {
  const config = { icon: 'a.png', drops: [{ id: 'i', item: 't' }], keeper: 'k', more: [['m']] };

  it('visits references and undescribed strings at any depth', () => {
    const seen = [];
    const result = registry.mapReferences('Loot', config, (value, kind, path) => {
      seen.push(`${path.join('.')} ${kind}`);
      return value;
    });
    expect(result).to.equal(config);
    expect(seen).to.eql([
      'icon asset',
      'drops.0.item template',
      'keeper actor',
      'more.0.0 unknown',
    ]);
  });

  it('copies only what changes, inside the options of behaviours too', () => {
    const list = [
      { id: 'x', name: 'x', options: { target: 'x' } },
      { id: 'y', name: 'y', options: {} },
    ];
    const result = registry.mapReferences('Behaviors', { list }, () => 'copy');
    expect(result.list[0]).to.eql({ id: 'x', name: 'x', options: { target: 'copy' } });
    expect(result.list[1]).to.equal(list[1]);
  });
});

describe('definitions from JSON', () => {
  it('reads fields as `field` writes them', () => {
    const other = new ComponentRegistry();
    other.defineFromJson(JSON.parse(JSON.stringify([Loot])));
    expect(other.get('Loot').fields).to.eql(Loot.fields);
  });

  const withField = (speed) => [
    { name: 'Good', fields: {} },
    { name: 'Car', fields: { speed } },
  ];
  for (const [json, message] of [
    [{ components: {} }, 'components must be a list, but is an object'],
    [[{ fields: {} }], 'components[0].name must be a string, but is missing'],
    [[{ name: 'Car' }], 'components[0].fields must be an object'],
    [withField(5), 'Car.speed must be an object'],
    [withField({ kind: 'float' }), 'Car.speed.kind must be one of number,'],
    [withField({ kind: 'number', minimum: 0 }), 'Car.speed.minimum is not a known setting'],
    [withField({ kind: 'number', max: 1, default: 2 }), 'Car.speed.default must be at most 1'],
    [withField({ kind: 'select' }), 'Car.speed.options must be a list'],
    [withField({ kind: 'select', options: [null] }), 'Car.speed.options[0] must be a string'],
    [withField({ kind: 'list', item: { kind: 'struct' } }), 'Car.speed.item.fields must be'],
    [withField({ kind: 'number', when: { gear: 1 } }), 'gear must name another field'],
  ]) {
    it(`defines nothing and says “${message}”`, () => {
      expect(() => registry.defineFromJson(json)).to.throw(ProjectError, message);
      expect(registry.get('Good')).to.equal(undefined);
    });
  }
});

describe('inferred fields', () => {
  it('knows a value by its look', () => {
    project = game({ templates: [node('rock')], actors: [node('hero')] });
    const kinds = [1, true, 'a', 'a\nb', '#f80', 'a/b.png', 'rock', 'hero', null, {}, []].map(
      (value) => inferField(value, project, 'scene').kind,
    );
    expect(kinds.join(' ')).to.equal(
      'number boolean string text color asset template actor json struct list',
    );
  });

  it('finds one field for all the items of a list', () => {
    const { fields } = inferField([{ a: 1 }, { a: 2, b: '#fff' }]).item;
    expect(fields).to.eql({ a: { kind: 'number' }, b: { kind: 'color' } });
    expect(inferField([1, 'a']).item.kind).to.equal('json');
  });

  it('adds the keys that a definition lacks to its form', () => {
    const fields = registry.fields('Camera', { zoom: 1, shake: true });
    expect(Object.keys(fields)).to.eql(['zoom', 'current', 'shake']);
  });
});

describeReal('the built-ins on real games', () => {
  for (const name of ['gmtk-jam-2026', 'ludum-dare-58', 'ludum-dare-57']) {
    it(`find nothing wrong in ${name}`, async () => {
      const entries = [...allRecords(parseProject(await realText(name)))].flatMap(
        ([, record]) => record.components,
      );
      expect(entries.length).to.be.above(100);
      expect(entries.flatMap((entry) => registry.check(entry.name, entry.config))).to.eql([]);
    });
  }
});
