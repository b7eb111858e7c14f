import type { FieldPath } from '../components/field-values.js';
import { modernConfig } from '../components/spellings.js';
import { withValueAt } from '../components/value-path.js';
import { jsonEqual, ownValue } from '../model/json.js';
import type { Config } from '../model/record.js';
import { idOf, scopeOf, type Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import {
  applyMatrix,
  decompose,
  invert,
  multiply,
  placementOf,
  tidy,
  type Matrix,
  type Point,
} from '../resolve/matrix.js';
import { PosedSource } from '../resolve/posed-source.js';
import type { SceneNode, SceneSource } from '../resolve/scene-source.js';
import type { Editor } from './editor.js';
import type { Recorder } from './recorder.js';

/** Turns the editor's commands into a recorder's changed fields. */
export class Recording {
  readonly source: PosedSource;
  readonly #editor: Editor;

  constructor(
    editor: Editor,
    readonly recorder: Recorder,
    stage: SceneSource,
  ) {
    this.#editor = editor;
    this.source = new PosedSource(stage, (id) => recorder.pose().get(id));
  }

  takes(target: Target, component: string): boolean {
    const { recorder, source } = this;
    const node = scopeOf(target) === recorder.scope && source.node(idOf(target));
    if (!node || (component !== 'Transform' && !source.component(node, component))) return false;
    return recorder.takes(node.id, component);
  }

  worldMatrix(target: Target): Matrix {
    return this.source.worldMatrix(this.#node(target));
  }

  setField(target: Target, name: string, path: string | FieldPath, value: unknown): void {
    const { components, project } = this.#editor;
    const shown = this.#shown(target, name);
    const [first = '', ...inner] = typeof path === 'string' ? [path] : path;
    const field = String(first);
    components.requireField(name, shown, [field, ...inner], project);
    const next = withValueAt(ownValue(modernConfig(name, shown), field), inner, value, [
      name,
      field,
    ]);
    this.#record(target, name, components.withField(name, shown, field, next, project));
  }

  setWorldPosition(target: Target, point: Point): void {
    const { x, y } = applyMatrix(this.#intoParent(target), point);
    this.#place(target, { offsetX: tidy(x), offsetY: tidy(y) });
  }

  setWorldMatrix(target: Target, matrix: Matrix): void {
    const like = placementOf(this.#shown(target, 'Transform'));
    this.#place(target, decompose(multiply(this.#intoParent(target), matrix), like));
  }

  #node(target: Target): SceneNode {
    return this.source.node(idOf(target))!;
  }

  #shown(target: Target, name: string): Config {
    const config = this.source.component(this.#node(target), name);
    return name === 'Transform' ? { ...config, ...placementOf(config) } : config!;
  }

  #intoParent(target: Target): Matrix {
    const node = this.#node(target);
    const inverse = invert(this.source.parentMatrix(node));
    if (inverse) return inverse;
    throw new ProjectError('refused.flatParent', { name: this.source.node(node.parentId!)!.name });
  }

  #place(target: Target, fields: Readonly<Record<string, number>>): void {
    if (!Object.values(fields).every(Number.isFinite)) throw new ProjectError('refused.notFinite');
    const shown = this.#shown(target, 'Transform');
    const moved = Object.entries(fields).filter(([key, to]) => to !== tidy(shown[key] as number));
    this.#record(target, 'Transform', { ...shown, ...Object.fromEntries(moved) });
  }

  #record(target: Target, name: string, config: Config): void {
    const shown = modernConfig(name, this.#shown(target, name));
    const changed = Object.entries(modernConfig(name, config)).filter(
      ([key, value]) => !jsonEqual(ownValue(shown, key), value),
    );
    if (!changed.length) return;
    this.#editor.transact('record', () =>
      this.recorder.record(idOf(target), name, Object.fromEntries(changed)),
    );
  }
}
