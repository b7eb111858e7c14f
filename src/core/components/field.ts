import type { Json } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { Config } from '../model/record.js';
import type { ScriptKind } from '../scripts/script-kinds.js';

/**
 * When a field shows: each named sibling has the given value, or one of a list of them. A function
 * gets the siblings' values, with defaults where they are missing.
 */
export type Condition = Readonly<Record<string, Json>> | ((siblings: Config) => boolean);

export type OptionValue = string | number;
export type Option<Value extends OptionValue = OptionValue> =
  Value | { readonly value: Value; readonly label: string };

/** Fixed options, or a function of the project and the whole component's config. */
export type Options<Value extends OptionValue = OptionValue> =
  readonly Option<Value>[] | ((project: Project, config: Config) => readonly Option<Value>[]);

interface Base<Kind extends string, Default> {
  readonly kind: Kind;
  readonly default?: Default;
  /** Without one, forms spell out the field's key. */
  readonly label?: string;
  readonly when?: Condition;
  /** The name of a widget that the host registered, to edit the field with. */
  readonly widget?: string;
  /** It is stored as any other, but forms leave it out. */
  readonly hidden?: boolean;
}

export interface NumberField extends Base<'number', number> {
  readonly min?: number;
  readonly max?: number;
  /** How far one nudge goes. It does not restrict the value; `integer` does. */
  readonly step?: number;
  readonly integer?: boolean;
  /** A number with both `min` and `max` has a slider, unless this is false. */
  readonly slider?: boolean;
}

export interface ColorField extends Base<'color', string> {
  /** Whether "" is a value, meaning no colour. */
  readonly allowEmpty?: boolean;
}

export interface AssetField extends Base<'asset', string> {
  /** What the picker offers, without dots. */
  readonly extensions?: readonly string[];
}

export interface PointField extends Base<'point', { readonly x: number; readonly y: number }> {
  /** `local`, the default, is the actor's own space, so the point goes where the actor does. */
  readonly space?: 'local' | 'world';
}

export interface SelectField<Value extends OptionValue = OptionValue> extends Base<
  'select',
  Value
> {
  readonly options: Options<Value>;
  /** @internal Set where the options are the names of that kind. */
  readonly names?: ScriptKind;
}

export interface MultiSelectField<Value extends OptionValue = OptionValue> extends Base<
  'multiSelect',
  readonly Value[]
> {
  readonly options: Options<Value>;
}

export interface OptionalField<Item = Field> extends Base<'optional', Json> {
  readonly item: Item;
}

export interface ListField<Item = Field> extends Base<'list', readonly Json[]> {
  readonly item: Item;
  /** The fewest items that it may have. A new list starts with so many. */
  readonly min?: number;
}

export interface StructField<Shape = Fields> extends Base<'struct', Config> {
  readonly fields: Shape;
}

export interface SwitchField<Cases = Fields> extends Base<'switch', never> {
  readonly on: string;
  readonly cases: Cases;
  /** The field for a value that names no case. */
  readonly otherwise?: Field;
}

export interface StringField extends Base<'string', string> {
  /** What the text is the name of. It is picked from a list once the host has defined some. */
  readonly names?: ScriptKind;
}

export type TextField = Base<'text', string>;
export type BooleanField = Base<'boolean', boolean>;
export type ActorField = Base<'actor', string>;
export type TemplateField = Base<'template', string>;
export type IdField = Base<'id', string>;
export type JsonField = Base<'json', Json>;

/** A plain description of one value, from which forms, validation and building all follow. */
export type Field =
  | NumberField
  | StringField
  | TextField
  | BooleanField
  | SelectField
  | MultiSelectField
  | ColorField
  | AssetField
  | PointField
  | ActorField
  | TemplateField
  | IdField
  | JsonField
  | OptionalField<Field>
  | ListField<Field>
  | StructField<Fields>
  | SwitchField<Fields>;

export interface Fields {
  readonly [key: string]: Field;
}

type When = Condition | undefined;
type Settings<F, W> = Omit<F, 'kind' | 'when' | 'options' | 'item' | 'fields' | 'on' | 'cases'> & {
  readonly when?: W;
};
/** The type keeps whether there is a condition, since a field that can hide can be absent. */
type Made<F, W> = [W] extends [undefined] ? F : F & { readonly when: Condition };
type Maker<F> = <W extends When = undefined>(settings?: Settings<F, W>) => Made<F, NoInfer<W>>;

interface FieldMakers {
  number: Maker<NumberField>;
  string: Maker<StringField>;
  /** A string of several lines. */
  text: Maker<TextField>;
  boolean: Maker<BooleanField>;
  color: Maker<ColorField>;
  /** A path under the assets folder. */
  asset: Maker<AssetField>;
  /** An `{ x, y }` that can be dragged in the viewport. A list of them is a path. */
  point: Maker<PointField>;
  /** An actor's id or, in a template, the id of a template in the same branch. */
  actor: Maker<ActorField>;
  /** A template's id. */
  template: Maker<TemplateField>;
  /** The id of a list item: fresh for each new item, and not shown. */
  id: Maker<IdField>;
  /** Any data. Its form is inferred from its value. */
  json: Maker<JsonField>;
  /** Defaults to the first fixed option. */
  select<const Value extends OptionValue, W extends When = undefined>(
    options: Options<Value>,
    settings?: Settings<SelectField<NoInfer<Value>>, W>,
  ): NoInfer<Made<SelectField<Value>, W>>;
  multiSelect<const Value extends OptionValue, W extends When = undefined>(
    options: Options<Value>,
    settings?: Settings<MultiSelectField<NoInfer<Value>>, W>,
  ): NoInfer<Made<MultiSelectField<Value>, W>>;
  /** Absent until it is set. In a list, absent is null. */
  optional<Item extends Field, W extends When = undefined>(
    item: Item,
    settings?: Settings<OptionalField, W>,
  ): Made<OptionalField<Item>, NoInfer<W>>;
  list<Item extends Field, W extends When = undefined>(
    item: Item,
    settings?: Settings<ListField, W>,
  ): Made<ListField<Item>, NoInfer<W>>;
  struct<Shape extends Fields, W extends When = undefined>(
    fields: Shape,
    settings?: Settings<StructField, W>,
  ): Made<StructField<Shape>, NoInfer<W>>;
  /** The case that the sibling `on` names. With no such case, the field is hidden. */
  switch<Cases extends Fields>(
    on: string,
    cases: Cases,
    settings?: Settings<SwitchField, When>,
  ): SwitchField<Cases>;
}

/** Per kind, the properties that its maker takes before the settings. */
export const FIELD_ARGUMENTS: Readonly<Record<Field['kind'], readonly string[]>> = {
  number: [],
  string: [],
  text: [],
  boolean: [],
  color: [],
  asset: [],
  point: [],
  actor: [],
  template: [],
  id: [],
  json: [],
  select: ['options'],
  multiSelect: ['options'],
  optional: ['item'],
  list: ['item'],
  struct: ['fields'],
  switch: ['on', 'cases'],
};

/** Makes the fields of a component definition. */
export const field = Object.fromEntries(
  Object.entries(FIELD_ARGUMENTS).map(([kind, names]) => [
    kind,
    (...values: object[]): object => ({
      ...values[names.length],
      ...Object.fromEntries(names.map((name, index) => [name, values[index]])),
      kind,
    }),
  ]),
) as unknown as FieldMakers;
