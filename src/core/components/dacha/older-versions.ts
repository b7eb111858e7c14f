import type { Project } from '../../model/project.js';
import { optionsOf } from '../../model/settings.js';
import type { ComponentDefinition } from '../define-component.js';
import { field, type Fields } from '../field.js';
import { rules } from '../place.js';
import { dialectOf } from '../spellings.js';
import { builtInComponents } from './built-ins.js';
import { factor, size } from './field-makers.js';
import { Collider, validateCollider } from './physics.js';
import { Shape, Sprite } from './views.js';

const { boolean, select } = field;

const without = (fields: Fields, unread: RegExp): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => !unread.test(key)));

const COLLIDERS = ['box', 'circle'];
const BODIES = ['static', 'dynamic'];

/** How dacha 0.15 to 0.17 differ. Keys that were only renamed are in spellings.ts. */
const BEFORE_18: Record<string, Partial<ComponentDefinition>> = {
  Sprite: { fields: without(Sprite.fields, /^textureOffset/) },
  Shape: {
    fields: {
      ...without(Shape.fields, /^point/),
      type: select(['rectangle', 'roundRectangle', 'circle', 'ellipse']),
    },
  },
  Collider: {
    fields: {
      ...without(Collider.fields, /^(height|point|layer|debugColor|disabled)/),
      type: select(COLLIDERS),
    },
    validate: validateCollider(COLLIDERS),
  },
  RigidBody: {
    fields: {
      type: select(BODIES),
      mass: size(1),
      // These versions would pull a static body down too.
      useGravity: boolean({ default: true, when: { type: 'dynamic' } }),
      isPermeable: boolean(),
      ghost: boolean(),
      drag: factor(0),
    },
    validate: rules((body) => {
      body.at('type').mustBeOneOf(BODIES);
      if (body.at('type').value !== 'dynamic') return;
      body.at('mass').mustBe('number');
      body.at('useGravity').mustBe('boolean');
    }),
  },
  CharacterBody: { addable: false },
  Interpolation: { addable: false },
};

const changed = (
  definitions: readonly ComponentDefinition[],
  changes: typeof BEFORE_18,
): ComponentDefinition[] =>
  definitions.map((definition) => ({ ...definition, ...changes[definition.name] }));

const of17 = changed(builtInComponents, BEFORE_18);
const of16 = changed(of17, { Mesh: { addable: false } });

/** The built-in components of the dacha that wrote a project. One version gives one list. */
export function builtInsFor(project: Project): readonly ComponentDefinition[] {
  const { old, sprite = {} } = dialectOf(project);
  if (!old) return builtInComponents;
  const hasFilters = 'filterEffects' in optionsOf(project, 'systems', 'Renderer');
  return 'rotation' in sprite && !hasFilters ? of16 : of17;
}
