import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  Editor,
  parseProject,
  ProjectError,
  resolveScene,
  type SceneSource,
} from '../../../src/core/index.js';
import { differingKeys } from '../../../src/core/model/linked-entries.js';
import { findReferencedRecord } from '../../../src/core/resolve/actor-reference.js';
import { builtComponent } from '../../../src/core/resolve/build.js';
import { dependencyPath } from '../../../src/core/resolve/lineage.js';
import { comparedSource } from '../../../src/core/resolve/stand-ins.js';
import { dachaBuilds } from '../../support/dacha.js';
import { flatten, saved } from '../../support/projects.js';
import { commands, Dice, Link, startingFile } from './random-commands.js';

/** Deep equality to within rounding. Chai is asked only on a mismatch, since it is slow. */
function expectSame(actual, expected) {
  const isSame = (a, b) =>
    typeof a === 'object' && a && b
      ? Object.keys(a).length === Object.keys(b).length &&
        Object.keys(a).every((key) => isSame(a[key], b[key]))
      : a === b || (typeof a === 'number' && Math.abs(a - b) < 1e-9 * Math.max(1, Math.abs(a)));
  if (!isSame(actual, expected)) expect(actual).to.deep.equal(expected);
}

/** What a subscriber believes, knowing only what the deltas told it to read again. */
function mirrorOf(source: SceneSource) {
  const known = new Map();
  const read = (id: string) => {
    const node = source.node(id);
    if (!node) return known.delete(id);
    known.set(id, [Object.fromEntries(source.components(node)), [...source.worldMatrix(node)]]);
  };
  const readAll = (parentId: string | null) =>
    source.children(parentId).forEach(({ id }) => (read(id), readAll(id)));
  readAll(null);
  source.subscribe(({ nodes, templates }) => {
    nodes.forEach(read);
    templates.forEach((id) => [...source.instancesOf(id)].forEach(read));
  });
  return known;
}

function spawned(project, template) {
  return {
    templateId: template.id,
    components: Object.fromEntries(template.components.map(({ name, config }) => [name, config])),
    children: project.templates.children(template.id).map((child) => spawned(project, child)),
  };
}

const shapeOf = ({ templateId, components, children }) => ({
  templateId,
  components,
  children: children.map(shapeOf),
});

function expectSound(editor: Editor, mirrors) {
  const { project } = editor;
  const text = saved(editor);
  const engine = dachaBuilds(text);
  const again = parseProject(text);
  expect(saved(new Editor(again))).to.equal(text);

  for (const sceneId of project.sceneIds) {
    const actors = resolveScene(project, sceneId);
    expectSame(actors, engine.scene(sceneId));
    expect(JSON.stringify(resolveScene(again, sceneId))).to.equal(JSON.stringify(actors));
    expect(flatten(actors)).to.have.length(project.tree(sceneId).size);
    if (!mirrors.has(sceneId)) mirrors.set(sceneId, mirrorOf(editor.resolver(sceneId)));
    const fresh = flatten(actors).map((item) => [item.id, [item.components, item.worldMatrix]]);
    expectSame(Object.fromEntries(mirrors.get(sceneId)), Object.fromEntries(fresh));
  }
  for (const template of project.templates.children(null)) {
    expectSame(shapeOf(engine.spawn(template.id)), spawned(project, template));
  }

  for (const scope of [null, ...project.sceneIds]) {
    for (const record of project.tree(scope).values()) {
      const template = project.templates.get(record.templateId);
      if (record.templateId && !template) expect.fail(`${record.name} follows a missing template`);
      if (scope === null && template) {
        expect(dependencyPath(project, template, record.id), 'a loop').to.equal(undefined);
        const names = record.components.map(({ name }) => name);
        expect(names).to.include.members(template.components.map(({ name }) => name));
      }
      for (const { name, config, own } of record.components.filter((entry) => entry.own)) {
        const source = comparedSource(project, scope, record, name);
        expect(source, `source of ${record.name}.${name}`).not.to.equal(undefined);
        expect(own, `${record.name}.${name}`).to.include.members(differingKeys(config!, source!));
      }
    }
  }
}

/** Each record's reference, what it means, and the branch of the template that it names. */
function referencesOf(project) {
  const { templates } = project;
  const branchOf = (id) => templates.has(id) && templates.rootOf(templates.get(id)).id;
  const references = new Map();
  for (const scope of [null, ...project.sceneIds]) {
    for (const holder of project.tree(scope).values()) {
      const value = builtComponent(project, scope, holder, 'Link')?.to as string;
      references.set(`${scope}/${holder.id}`, undefined);
      if (!value) continue;
      const find = (id) => findReferencedRecord(project, scope, holder, id)?.id;
      // A template can only mean a member of its own branch, and only one that some id leads to.
      const canMean = (id) =>
        project.tree(scope).has(id) &&
        (scope !== null || (branchOf(id) === branchOf(holder.id) && find(id) === id));
      const meant = canMean(find(value)) ? find(value) : undefined;
      const reference = { scope, value, meant, canMean, branch: branchOf(value) };
      references.set(`${scope}/${holder.id}`, reference);
    }
  }
  return references;
}

/** These may respell a reference, but never give a record another one. */
const RESPELLING = /^(createTemplateFrom|delete|move|unpack|cutAndPaste)/;

/** While a record and what it refers to both exist, it goes on referring to that. */
function expectReferencesKept(command, before, project) {
  // A reference may dangle between the two commands of the last two.
  if (['undo', 'redo', 'pasteAfterDelete', 'moveTemplateOutAndBack'].includes(command)) return;
  for (const [holder, now] of referencesOf(project)) {
    const old = before.get(holder);
    if (!now || !old?.meant || !now.canMean(old.meant)) continue;
    const isSame = now.value === old.value;
    const leftItsBranch = isSame && now.branch && now.branch !== old.branch;
    const meansNewChild = isSame && now.meant && !before.has(`${now.scope}/${now.meant}`);
    if (leftItsBranch || meansNewChild || !(isSame || RESPELLING.test(command))) continue;
    expect(now.meant, `the reference of ${holder} to ${old.value}`).to.equal(old.meant);
  }
}

const step = fc.tuple(
  fc.constantFrom(...Object.keys(commands)),
  fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
);
const text = JSON.stringify(startingFile, null, 2);

describe('random sequences of every command', () => {
  it('keep what references mean', () => {
    fc.assert(
      fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
        const editor = new Editor(parseProject(text), { components: [Link] });
        for (const [name, numbers] of steps) {
          const before = referencesOf(editor.project);
          try {
            commands[name](editor, new Dice(editor, numbers));
          } catch (error) {
            if (!(error instanceof ProjectError)) throw error;
          }
          expectReferencesKept(name, before, editor.project);
        }
      }),
      { seed: 2026, numRuns: 200, includeErrorInReport: true },
    );
  });

  it('build in dacha as we resolve them, reopen the same, and undo to the same bytes', () => {
    const effective = new Set();

    fc.assert(
      fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
        const editor = new Editor(parseProject(text), { components: [Link] });
        const mirrors = new Map();
        expectSound(editor, mirrors);
        for (const [name, numbers] of steps) {
          const { revision } = editor;
          const before = saved(editor);
          try {
            commands[name](editor, new Dice(editor, numbers));
          } catch (error) {
            if (!(error instanceof ProjectError)) throw error;
            expect(editor.revision).to.equal(revision);
          }
          if (editor.revision === revision) expect(saved(editor)).to.equal(before);
          else effective.add(name);
          expectSound(editor, mirrors);
        }
        const last = saved(editor);
        let undone = 0;
        while (editor.undo()) undone++;
        expect(saved(editor)).to.equal(text);
        expectSound(editor, mirrors);
        while (undone--) editor.redo();
        expect(saved(editor)).to.equal(last);
      }),
      { seed: 2026, numRuns: 120, includeErrorInReport: true },
    );
    expect([...effective]).to.have.members(Object.keys(commands));
  });
});
