import { formatMessage, toMessage, type MessageTable } from '../messages/format.js';
import { coreMessages } from '../messages/table.js';
import type { Target } from '../model/target.js';
import type { Fault, Problem } from './problem.js';

/** A fault, and where it was found. */
export interface Finding extends Fault {
  readonly targets: ReadonlySet<Target>;
  readonly sceneId?: string;
}

/** The same for faults that are one problem. */
export function causeOf({ kind, message }: Fault): string {
  const { key, params } = toMessage(message);
  return JSON.stringify([kind, key, params]);
}

function toProblem(finding: Finding, table: MessageTable): Problem {
  const { severity = 'warning', fixes = [] } = finding;
  const message = toMessage(finding.message);
  return { ...finding, severity, fixes, message, text: formatMessage(table, message) };
}

function join(a: Problem, b: Problem): Problem {
  return {
    ...a,
    severity: a.severity === 'error' ? a.severity : b.severity,
    targets: b.targets.size ? new Set([...a.targets, ...b.targets]) : a.targets,
  };
}

/** One problem for each cause, errors first. `strings` words extensions' messages. */
export function listProblems(findings: Iterable<Finding>, strings: MessageTable): Problem[] {
  const table = { ...strings, ...coreMessages };
  const byCause = new Map<string, Problem>();
  for (const finding of findings) {
    const cause = causeOf(finding) + (finding.sceneId ?? '');
    const [known, problem] = [byCause.get(cause), toProblem(finding, table)];
    byCause.set(cause, known ? join(known, problem) : problem);
  }
  const rank = ({ severity }: Problem): number => (severity === 'error' ? 0 : 1);
  return [...byCause.values()].sort((a, b) => rank(a) - rank(b));
}
