import { isObject, objectsIn, type JsonObject } from '../../model/json.js';
import type { OptionList } from '../../model/settings.js';
import type { Validator } from '../define-component.js';
import { rules, type Place } from '../place.js';
import { faultsOf, type FieldProblem } from '../validate.js';

function validateWindow(options: Place): void {
  const id = options.at('windowNodeId');
  if (id.mustBe('string') && !id.value) id.refuse({ key: 'field.empty' });
}

const validateInput = rules((options) => {
  if (!options.at('useWindow').value) validateWindow(options);
});

const SYSTEMS = new Map<unknown, Validator>([
  [
    'Renderer',
    rules((options) => {
      validateWindow(options);
      const background = options.at('backgroundColor');
      if (background.value === null) background.mustBe('string');
      background.mustBeColor();
      for (const effect of options.at('filterEffects').ifPresent?.items() ?? []) {
        effect.at('name').mustBe('string');
      }
    }),
  ],
  ['SpriteRenderer', rules((options) => options.at('backgroundColor').mustBeColor())],
  ['CameraSystem', rules(validateWindow)],
  ['KeyboardInputSystem', validateInput],
  ['MouseInputSystem', validateInput],
  [
    'PhysicsSystem',
    rules((options) => {
      for (const key of ['gravityX', 'gravityY']) options.at(key).ifPresent?.mustBe('number');
    }),
  ],
]);

const GLOBAL_OPTIONS = new Map<unknown, Validator>([
  [
    'sorting',
    rules((options) => {
      options
        .at('order')
        .ifPresent?.mustBeOneOf(['bottomRight', 'bottomLeft', 'topLeft', 'topRight']);
      options.at('layers').ifPresent?.items();
    }),
  ],
  [
    'audioGroups',
    rules((options) => {
      for (const group of options.at('groups').ifPresent?.items() ?? []) {
        if (group.at('name').value !== 'master') group.at('volume').mustBe('number');
      }
    }),
  ],
]);

const validateAssets = rules((settings) => {
  const ids = new Set<unknown>();
  for (const asset of settings.at('assets').ifPresent?.items() ?? []) {
    const id = asset.at('id');
    if (ids.has(id.value)) id.refuse({ key: 'field.unique' });
    ids.add(id.value);
    asset.at('kind').mustBe('string');
    asset.at('data').mustBe('object');
  }
});

/** The assets, and the options of dacha's own systems and option groups, that stop the engine. */
export function optionFaults(settings: JsonObject): FieldProblem[] {
  const faultsIn = (list: OptionList, validators: Map<unknown, Validator>): FieldProblem[] =>
    objectsIn(settings[list]).flatMap(({ name, options }) =>
      faultsOf(name as string, isObject(options) ? options : {}, validators.get(name)),
    );
  return [
    ...faultsIn('systems', SYSTEMS),
    ...faultsIn('globalOptions', GLOBAL_OPTIONS),
    ...faultsOf('Project', settings, validateAssets),
  ];
}
