import { defineComponent, field } from 'scene-elements';

export const components = [
  defineComponent('Health', {
    points: field.number({ default: 3, min: 1, integer: true }),
    remains: field.optional(field.template(), { label: 'Leaves behind' }),
  }),
  defineComponent('Gun', {
    projectile: field.template(),
    barrel: field.optional(field.actor()),
    reload: field.number({ default: 1, min: 0.05, step: 0.05, label: 'Reload (s)' }),
    muzzle: field.number({ default: 12, label: 'Muzzle distance' }),
  }),
  defineComponent('Projectile', {
    speed: field.number({ default: 200, min: 0, step: 10 }),
    damage: field.number({ default: 1, min: 0, integer: true }),
    lifetime: field.number({ default: 1, min: 0, step: 0.1, label: 'Lifetime (s)' }),
  }),
  defineComponent('Pickup', { score: field.number({ default: 10, step: 10, integer: true }) }),
  defineComponent('Player', { scoreLabel: field.optional(field.actor()) }),
  defineComponent('Follow', {
    target: field.actor(),
    slack: field.number({ default: 60, min: 0 }),
  }),
];
