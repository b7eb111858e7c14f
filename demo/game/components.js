import { defineComponent, field } from 'scene-elements';

/** Definitions outlive the project, so the names avoid those that a visitor's own game may use. */
export const components = [
  defineComponent('Armour', {
    points: field.number({ default: 3, min: 1, integer: true }),
    remains: field.optional(field.template(), { label: 'Leaves behind' }),
  }),
  defineComponent('Cannon', {
    projectile: field.template(),
    barrel: field.optional(field.actor()),
    reload: field.number({ default: 1, min: 0.05, step: 0.05, label: 'Reload (s)' }),
    muzzle: field.number({ default: 12, label: 'Muzzle distance' }),
  }),
  defineComponent('Shot', {
    speed: field.number({ default: 200, min: 0, step: 10 }),
    damage: field.number({ default: 1, min: 0, integer: true }),
    lifetime: field.number({ default: 1, min: 0, step: 0.1, label: 'Lifetime (s)' }),
  }),
  defineComponent('Salvage', { score: field.number({ default: 10, step: 10, integer: true }) }),
  defineComponent('PlayerShip', { scoreLabel: field.optional(field.actor()) }),
  defineComponent('ChaseCamera', {
    target: field.optional(field.actor()),
    slack: field.number({ default: 60, min: 0 }),
  }),
];
