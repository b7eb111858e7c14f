import type { Message } from '../messages/format.js';
import type { Target } from '../model/target.js';

export type ProblemKind =
  | 'missing-template'
  | 'base-loop'
  | 'repeated-id'
  | 'missing-lists'
  | 'start-scene'
  | 'reference'
  | 'field'
  | 'layer'
  | 'asset'
  | 'report';

/** One cause, however many records it affects. */
export interface Problem {
  readonly kind: ProblemKind;
  readonly message: Message;
  /** The actors and templates that have it. Empty for a scene's or the project's own problem. */
  readonly targets: ReadonlySet<Target>;
  readonly sceneId?: string;
}

export type Fault = Pick<Problem, 'kind' | 'message'>;
