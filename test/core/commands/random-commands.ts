import { expect } from '@open-wc/testing';
import { defineComponent, field, type Editor, type Target } from '../../../src/core/index.js';
import { allBuilt, at, fileOf, instance, node } from '../../support/projects.js';

export const Link = defineComponent('Link', { to: field.optional(field.actor()) });

const sprite = { Sprite: { src: 'a.png', color: '#fff', width: 8, sortingLayer: 'default' } };
const inheriting = (stored, base) => ({
  ...stored,
  base,
  components: stored.components.map((entry) => ({ ...entry, own: [] })),
});
const barrel = (id) =>
  node(id, {
    ...at(4, 0, 30),
    Shape: { type: 'rectangle', sizeX: 3, sizeY: 2 },
    Link: { to: 'turret' },
  });
const turret = (id, children) => node(id, { ...at(), ...sprite, Link: { to: 'barrel' } }, children);
const placed = (id, base, x) =>
  instance(id, base, at(x, 5, 90, 2), [
    instance(`${id}1`, base === 'big' ? 'big-barrel' : 'barrel'),
  ]);

export const startingFile = fileOf(
  [
    turret('turret', [barrel('barrel')]),
    inheriting(turret('big', [inheriting(barrel('big-barrel'), 'barrel')]), 'turret'),
    node('rock', { ...at(1, 1, 0, -1, 1), Health: { points: 3, tags: ['x'] } }, [
      node('moss'),
      node('dust', { ...at(2), Link: { to: 'moss' } }),
    ]),
  ],
  {
    a: [
      placed('t', 'turret', 10),
      placed('b', 'big', 50),
      node('plain', at(3, 4, 45), [node('kid', { Link: { to: 't1' } })]),
    ],
    b: [placed('t', 'big', 0), instance('r', 'rock', {}, [instance('m', 'moss', sprite)])],
  },
);

/** Turns a step's numbers into choices among what the project holds at that moment. */
export class Dice {
  #used = 0;
  constructor(
    readonly editor: Editor,
    readonly numbers: number[],
  ) {}

  of<T>(items: readonly T[]): T {
    return items[(this.numbers[this.#used++ % this.numbers.length] + this.#used) % items.length];
  }
  ids(scope: string | null) {
    const tree = this.editor.project.tree(scope);
    return tree.children(null).flatMap((root) => tree.branch(root).map(({ id }) => id));
  }
  scene = () => this.of(this.editor.project.sceneIds);
  id = (scope: string | null) => this.of(this.ids(scope)) ?? 'none';
  parent = (scope: string | null) => this.of([null, ...this.ids(scope)]);
  actor = (scene = this.scene()) => ({ scene, actor: this.id(scene) });
  target = (): Target => (this.of([true, false]) ? this.actor() : { template: this.id(null) });
  point = () => ({ x: this.of([0, -8, 13.5]), y: this.of([0, 7, 100]) });
  component = () => this.of(['Sprite', 'Shape', 'Transform', 'Health', 'Link']);
  /** An override from anywhere in the project. */
  override() {
    const { editor } = this;
    const targets = [null, ...editor.project.sceneIds].flatMap((scene) =>
      this.ids(scene).map((id) => (scene === null ? { template: id } : { scene, actor: id })),
    );
    return this.of(targets.flatMap((target) => editor.overrides(target)));
  }
  destination() {
    return this.of([
      this.target(),
      this.target(),
      { scene: this.scene() },
      { templates: true as const },
    ]);
  }
}

/** Runs a command that must leave every actor building what it did. References may be respelled. */
function keepingBuilt(editor: Editor, command: () => unknown) {
  const snapshot = () =>
    editor.project.sceneIds.map((scene) =>
      allBuilt(editor, scene).map(({ id, components, worldMatrix }) => [
        id,
        { ...components, Link: 0 },
        worldMatrix,
      ]),
    );
  const before = snapshot();
  command();
  expect(snapshot()).to.deep.equal(before);
}

const EDITS = [
  ['Sprite', 'color', ['#f00', '#0f0', '#fff']],
  ['Sprite', 'width', [0, 8, 20]],
  ['Shape', 'type', ['circle', 'rectangle', 'line']],
  ['Transform', 'rotation', [0, 30, -90]],
  ['Transform', 'scaleX', [1, -1, 2, 0]],
  ['Health', 'tags', [[], ['y'], undefined]],
] as const;

export const commands: Record<string, (editor: Editor, dice: Dice) => unknown> = {
  placeInstance(editor, dice) {
    const sceneId = dice.scene();
    editor.placeInstance({
      sceneId,
      templateId: dice.id(null),
      parentId: dice.parent(sceneId),
      ...dice.point(),
    });
  },
  nestTemplate: (editor, dice) =>
    editor.nestTemplate({ templateId: dice.id(null), parentId: dice.id(null) }),
  createActor(editor, dice) {
    const sceneId = dice.scene();
    editor.createActor({ sceneId, parentId: dice.parent(sceneId) });
  },
  createTemplate: (editor, dice) => editor.createTemplate({ parentId: dice.parent(null) }),
  createTemplateFrom: (editor, dice) =>
    keepingBuilt(editor, () => editor.createTemplateFrom(dice.actor())),
  createTemplateFromMany(editor, dice) {
    const scene = dice.scene();
    editor.createTemplateFrom([dice.actor(scene), dice.actor(scene)]);
  },
  createVariant: (editor, dice) => keepingBuilt(editor, () => editor.createVariant(dice.id(null))),
  rename: (editor, dice) => editor.rename(dice.target(), dice.of(['One', '__proto__', 'barrel'])),
  duplicate: (editor, dice) => editor.duplicate([dice.target(), dice.target()]),
  delete: (editor, dice) => editor.delete(dice.actor()),
  deleteTemplate: (editor, dice) => editor.deleteTemplate(dice.id(null)),
  moveActor(editor, dice) {
    const scene = dice.scene();
    const parentId = dice.parent(scene);
    const before = dice.of([undefined, ...editor.project.tree(scene).children(parentId)]);
    const target = dice.actor(scene);
    const [, , , , x, y] = editor.worldMatrix(target);
    editor.moveActor([target], parentId, before?.id);
    expect(editor.worldMatrix(target)[4]).to.be.closeTo(x, 1e-6);
    expect(editor.worldMatrix(target)[5]).to.be.closeTo(y, 1e-6);
  },
  moveTemplate(editor, dice) {
    const scopes = [null, ...editor.project.sceneIds];
    const ids = scopes.map((scope) => dice.ids(scope));
    const parentId = dice.parent(null);
    const before = dice.of([undefined, ...editor.project.templates.children(parentId)]);
    const id = dice.id(null);
    const instances = editor
      .usages(id)
      .map((target) => [target, editor.worldMatrix(target)] as const);
    const { templates } = editor.project;
    const root = templates.has(id) && templates.ancestors(templates.get(id)!).at(-1);
    editor.moveTemplate(id, parentId, before?.id);
    scopes.forEach((scope, i) => expect(dice.ids(scope)).to.include.members(ids[i]));
    if (!root || !templates.isWithin(parentId, root.id)) return;
    // A Transform cannot make up for shear or a scale of 0, which would pass to what is under it.
    const isEven = ([a, b, c, d]: readonly number[]) =>
      Math.abs(Math.hypot(a, b) - Math.hypot(c, d)) + Math.abs(a * c + b * d) < 1e-6 && (a || b);
    for (const [target, matrix] of instances) {
      const tree = editor.project.tree(target['scene']);
      const around = tree.ancestors(tree.get(target['actor'])!);
      if (!around.every(({ id: actor }) => isEven(editor.worldMatrix({ ...target, actor }))))
        continue;
      for (const axis of [4, 5]) {
        expect(editor.worldMatrix(target)[axis]).to.be.closeTo(matrix[axis], 1e-5);
      }
    }
  },
  moveTemplateOutAndBack(editor, dice) {
    const { project } = editor;
    const id = dice.id(null);
    const parentId = project.templates.get(id)?.parentId ?? null;
    // A variant of the child that is nested beside it is no copy of the child.
    const isCopy = (templateId) => {
      if (templateId === id) return true;
      const record = project.templates.get(templateId)!;
      const base = project.templates.get(record.templateId!)!;
      const parent = record.parentId && project.templates.get(record.parentId);
      return !!parent && parent.templateId === base.parentId && isCopy(base.id);
    };
    const instancesByParent = (usages = editor.usages(id)) => {
      const counts = new Map();
      for (const target of usages) {
        const parent = `${target['scene']}/${project.get(target)!.parentId}`;
        counts.set(parent, (counts.get(parent) ?? 0) + 1);
      }
      return counts;
    };
    const before = instancesByParent();
    const holders = instancesByParent(
      editor.usages(id).filter((target) => isCopy(project.get(target)!.templateId)),
    );
    editor.transact('out and back', () => {
      editor.moveTemplate(id, null);
      editor.moveTemplate(id, parentId);
    });
    const after = instancesByParent();
    for (const parent of holders.keys()) {
      expect(after.get(parent), parent).to.equal(before.get(parent));
    }
  },
  setWorldPosition: (editor, dice) => editor.setWorldPosition(dice.target(), dice.point()),
  setWorldMatrix: (editor, dice) =>
    editor.setWorldMatrix(dice.target(), [0, 2, 2, 0, dice.point().x, 1]),
  addComponent: (editor, dice) => editor.addComponent(dice.target(), dice.component()),
  removeComponent: (editor, dice) => editor.removeComponent(dice.target(), dice.component()),
  setField(editor, dice) {
    const [component, name, values] = dice.of(EDITS);
    editor.setField(dice.target(), component, name, dice.of<unknown>(values));
  },
  setReference(editor, dice) {
    const target = dice.target();
    editor.setConfig(target, 'Link', { to: dice.id('scene' in target ? target.scene : null) });
  },
  setLinked: (editor, dice) =>
    keepingBuilt(editor, () =>
      editor.setLinked(dice.target(), dice.component(), dice.of([true, false])),
    ),
  revert(editor, dice) {
    const override = dice.override();
    if (override) editor.revert(override);
  },
  apply(editor, dice) {
    const override = dice.override();
    if (!override) return;
    const level = dice.of(editor.applyLevels(override));
    editor.countApplied(override, level?.id);
    editor.apply(override, level?.id);
  },
  revertAll(editor, dice) {
    const target = dice.target();
    editor.revertAll(target);
    if (!editor.project.get(target)) return;
    expect(
      editor.overrides(target).filter((left) => left['component'] !== 'Transform'),
    ).to.deep.equal([]);
  },
  applyAll(editor, dice) {
    const target = dice.target();
    const nearest = editor.project.get(target)?.templateId;
    editor.applyAll(target, dice.of([nearest, editor.project.templates.get(nearest)?.templateId]));
  },
  unpack: (editor, dice) => keepingBuilt(editor, () => editor.unpack(dice.target())),
  replaceTemplate: (editor, dice) =>
    editor.replaceTemplate([dice.target(), dice.actor()], dice.id(null)),
  paste: (editor, dice) =>
    editor.paste(editor.copy([dice.target(), dice.target()]), dice.destination()),
  pasteAfterDelete(editor, dice) {
    const text = editor.copy([dice.target()]);
    editor.transact('both', () => {
      editor.deleteTemplate(dice.id(null));
      editor.paste(text, dice.destination());
    });
  },
  cutAndPaste: (editor, dice) => editor.paste(editor.cut([dice.target()]), dice.destination()),
  createScene: (editor) => editor.createScene(),
  renameScene: (editor, dice) => editor.renameScene(dice.scene(), 'Cave'),
  duplicateScene: (editor, dice) => editor.duplicateScene(dice.scene()),
  moveScene: (editor, dice) => editor.moveScene(dice.scene(), dice.of([undefined, dice.scene()])),
  deleteScene: (editor, dice) => editor.deleteScene(dice.scene()),
  setStartScene: (editor, dice) => editor.setStartScene(dice.scene()),
  setOption: (editor, dice) =>
    editor.setOption('systems', 'Renderer', 'backgroundColor', dice.of(['#000', undefined])),
  setSortingLayers: (editor, dice) =>
    editor.setSortingLayers([{ id: 'l', name: dice.of(['ground', 'default']) }]),
  gesture(editor, dice) {
    const target = dice.target();
    const gesture = editor.beginGesture('drag');
    try {
      for (const x of [1, 2])
        gesture.update(() => editor.setWorldPosition(editor.duplicate(target)[0], { x, y: 0 }));
      if (dice.of([true, true, false])) gesture.commit();
    } finally {
      gesture.cancel();
    }
  },
  undo: (editor) => editor.undo(),
  redo: (editor) => editor.redo(),
};
