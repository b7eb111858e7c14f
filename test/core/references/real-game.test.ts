import { expect } from '@open-wc/testing';
import { Editor, parseProject, Problems } from '../../../src/core/index.js';
import { allBuilt, built, refusedWhole, saved } from '../../support/projects.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { realText } from '../../support/real-projects.js';

describeEngines('links in gmtk', () => {
  let editor: Editor;
  let scene: string;
  const template = (name) =>
    [...editor.project.templates.values()].find((each) => each.name === name).id;
  const named = (name) => ({
    scene,
    actor: allBuilt(editor, scene).find((each) => each.name === name).id,
  });
  const problems = async (kind) =>
    (await editor.service(Problems).settled()).filter((each) => each.kind === kind);
  const open = (text) => {
    editor = new Editor(parseProject(text));
    scene = editor.project.scenes.children(null).find(({ name }) => name === 'Level 1').id;
  };
  beforeEach(async () => open(await realText('gmtk-jam-2026')));

  it('keep the turret’s seven paths when its tower is renamed', async () => {
    editor.rename({ template: template('Tower') }, 'Cannon');
    expect(saved(editor).match(/children\.Cannon\./g)).to.have.length(7);
    expect(saved(editor)).not.to.contain('children.Tower.');
    expect(await problems('reference')).to.eql([]);
  });

  it('give each copy of AudioManager its own 17 sounds in the engine', async () => {
    const manager = named('AudioManager');
    const notices = [];
    editor.subscribe((event) => event.type === 'notice' && notices.push(event.message.key));
    const templateId = editor.createTemplateFrom(manager);
    expect(notices).to.eql(['spawn.cannotRefer']);
    const ids = [
      manager.actor,
      editor.duplicate(manager)[0]['actor'],
      editor.paste(editor.copy([manager]), { scene })[0]['actor'],
      editor.placeInstance({ templateId, sceneId: scene, x: 0, y: 0 }),
    ];
    const game = await startInEngine(saved(editor), { sceneId: scene });
    for (const id of ids) {
      const children = game.actors.get(id).children.map((child) => child.id);
      const options = game
        .component(id, 'Behaviors')
        .list.flatMap((item) => Object.values(item.options));
      expect(options.filter((value) => children.includes(value))).to.have.length(17);
    }
  });

  it('keep the music in its group when that is renamed', () => {
    const count = (name) => saved(editor).split(`"group": "${name}"`).length - 1;
    const sounds = count('music');
    const { groups } = JSON.parse(saved(editor)).globalOptions.find(
      ({ name }) => name === 'audioGroups',
    ).options;
    editor.setOption(
      'globalOptions',
      'audioGroups',
      'groups',
      groups.with(0, { ...groups[0], name: 'songs' }),
    );
    expect([sounds > 0, count('music'), count('songs')]).to.eql([true, 0, sounds]);
  });

  it('name the Weapon that fires a deleted template, before and after', async () => {
    const { references } = editor.describeDeletion([template('Turret Fire')]);
    expect(references.map(({ component, path }) => [component, ...path])).to.eql([
      ['Weapon', 'projectileModel'],
    ]);
    editor.deleteTemplate(template('Turret Fire'));
    open(saved(editor));
    expect((await problems('reference')).map(({ text }) => text.split(' ')[0])).to.eql([
      'Weapon.projectileModel',
    ]);
  });

  it('name the behaviour whose sound moves to another scene, before and after', async () => {
    const other = editor.createScene();
    const move = () => editor.paste(editor.cut([named('Impact')]), { scene: other });
    expect(
      refusedWhole(editor, () => editor.transact('move', move, { broken: 'refuse' })),
    ).to.contain('options.impact of Level 1 › AudioManager refers to the actor “Impact”');
    move();
    expect(await problems('reference')).to.have.length(1);
  });

  it('give each wall one Back when a lost wall template is relinked', async () => {
    const file = JSON.parse(saved(editor));
    file.templates = file.templates.filter(({ name }) => name !== 'Static Wall L');
    open(JSON.stringify(file));
    const missing = await problems('missing-template');
    expect(missing).to.have.length(1);
    const walls = [...missing[0].targets];
    editor.replaceTemplate(walls, template('Static Wall R'));
    expect(
      new Set(walls.map((wall) => built(editor, wall['actor'], wall['scene']).children.length)),
    ).to.eql(new Set([1]));
    expect(await problems('missing-template')).to.eql([]);
  });
});
