import type { AssetField, TemplateField } from '../components/field.js';
import type { Editor } from '../editor/editor.js';
import type { Message } from '../messages/format.js';
import type { Target } from '../model/target.js';

/** The kinds that the built-in checks report. A host's check may name any other. */
export type ProblemKind =
  | 'missing-template'
  | 'base-loop'
  | 'repeated-id'
  | 'repeated-key'
  | 'missing-lists'
  | 'start-scene'
  | 'reference'
  | 'field'
  | 'component'
  | 'layer'
  | 'script'
  | 'system'
  | 'asset'
  | 'report'
  | (string & {});

/** An `error` stops the engine, or breaks an actor in it. With a `warning`, the game runs. */
export type Severity = 'error' | 'warning';

/** A way to mend a problem, shown as a button in its row. */
export interface ProblemFix {
  readonly label: Message | string;
  /**
   * Has the user pick a template or a file first, whose id or path is the `answer`. An asset field's
   * `default` is the file that is being replaced, which is not offered.
   */
  readonly asks?: TemplateField | AssetField;
  /** Its commands become one undo step. */
  run(editor: Editor, problem: Problem, answer: string): void;
}

/** What a check reports. Faults of one kind and message are one problem, with the last one's fixes. */
export interface Fault {
  readonly kind: ProblemKind;
  readonly message: Message | string;
  /** By default `warning`. */
  readonly severity?: Severity;
  readonly fixes?: readonly ProblemFix[];
}

/** One cause, however many records it affects. */
export interface Problem {
  readonly kind: ProblemKind;
  readonly severity: Severity;
  readonly message: Message;
  /** The message in English. */
  readonly text: string;
  /** The actors and templates that have it. Empty for a scene's or the project's own problem. */
  readonly targets: ReadonlySet<Target>;
  readonly sceneId?: string;
  readonly fixes: readonly ProblemFix[];
}
