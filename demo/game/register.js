import { Player, TargetSet, ViewMemory } from 'scene-elements';
import { behaviors } from './behaviors.js';
import { components } from './components.js';
import { systems } from './systems.js';

/** Gives an editor the game's component forms, and the code that Play runs. */
export function registerGame(editor) {
  editor.components.define(...components);
  editor.service(Player).register({ behaviors, systems });

  // The sky lies under every click, so it starts out locked.
  editor.subscribe(({ type }) => {
    if (type !== 'open') return;
    const { project, view } = editor;
    const backdrops = project.sceneIds.flatMap((scene) =>
      project
        .tree(scene)
        .children(null)
        .filter(({ name }) => name === 'Backdrop')
        .map(({ id }) => ({ scene, actor: id })),
    );
    const isUsersChoice = editor.service(ViewMemory).get('locked') !== undefined;
    if (!isUsersChoice) view.set({ locked: new TargetSet(backdrops) });
  });
}
