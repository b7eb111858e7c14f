export const problemMessages = {
  'problem.missingTemplate': 'The template “{id}” is missing.',
  'problem.missingBase': 'The base template “{id}” is missing.',
  'problem.baseLoop': 'Templates are each other’s base: {loop}.',
  'problem.missingActor': '{path} refers to the actor “{id}”, which is not there.',
  'problem.missingReference': '{path} refers to the template “{id}”, which is not there.',
  'problem.sortingLayer': 'There is no sorting layer “{layer}”.',
  'problem.collisionLayer': 'There is no collision layer “{layer}”.',
  'problem.repeatedActor': 'More than one actor of a scene has the id “{id}”.',
  'problem.repeatedScene': 'More than one scene has the id “{id}”.',
  'problem.lists': 'dacha cannot load a template without its lists of components and children.',
  'problem.startScene': 'The project has no start scene, or names one that is missing.',
};
