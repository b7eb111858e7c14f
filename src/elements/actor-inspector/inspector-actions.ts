import { Copy } from 'lucide';
import { findPoints, hasWorldPoints, worldPointsKey } from '../../core/components/points.js';
import { mayEdit } from '../../core/editor/permissions.js';
import { storedId } from '../../core/model/record.js';
import { idOf } from '../../core/model/target.js';
import type { Action, ActionContext } from '../shared/actions/action.js';
import { raiseCopy } from '../shared/clipboard.js';
import { showsJson, toggleJson } from './form/field-rows.js';
import { newPath } from './form/point-rows.js';
import type { Slot } from './form/slot.js';
import { mayAddComponent, mayEditComponent, type Inspection } from './inspection.js';
import {
  chooseComponent,
  componentId,
  copiedName,
  copyComponent,
  pasteComponent,
  removeComponent,
  setLinked,
  useImageSize,
} from './sections/component-edits.js';
import { chooseLevel, revertAll } from './sections/overrides.js';
import type { SharedComponent } from './selection-summary.js';

/** What these actions need of the inspector that they run in. */
export interface Inspecting {
  readonly inspection: Inspection | undefined;
}

/** The members of an action, where each function gets `Subject` in place of the context. */
type ActionOn<Subject> = Omit<Action, 'when' | 'enabled' | 'checked' | 'run'> & {
  readonly when?: (subject: Subject) => boolean;
  readonly enabled?: (subject: Subject) => boolean;
  readonly checked?: (subject: Subject) => boolean;
  readonly run: (subject: Subject, context: ActionContext) => unknown;
};

/** An action of the inspector, which applies only where `find` has something for it to act on. */
function actionOn<Subject>(
  find: (context: ActionContext) => Subject | undefined,
  { when, enabled, checked, run, ...rest }: ActionOn<Subject>,
): Action {
  return {
    ...rest,
    within: ['actor-inspector'],
    when(context) {
      const subject = find(context);
      return subject !== undefined && (when?.(subject) ?? true);
    },
    enabled: enabled && ((context) => enabled(find(context)!)),
    checked: checked && ((context) => checked(find(context)!)),
    run: (context) => run(find(context)!, context),
  };
}

function inspectionIn({ panel }: ActionContext): Inspection | undefined {
  return (panel as Partial<Inspecting>).inspection;
}

/** The component whose menu is open. */
interface Section extends SharedComponent {
  readonly inspection: Inspection;
  readonly isEditable: boolean;
  readonly isSingle: boolean;
}

function sectionIn(context: ActionContext): Section | undefined {
  const inspection = context.component === undefined ? undefined : inspectionIn(context);
  const component = inspection?.components.find(({ name }) => name === context.component);
  if (!inspection || !component) return undefined;
  const isEditable = mayEditComponent(inspection.editor, component.name);
  return { ...component, inspection, isEditable, isSingle: inspection.targets.length === 1 };
}

function copyId({ editor, form, targets }: Inspection): void {
  const record = editor.project.get(targets[0]!);
  raiseCopy(form.host, (event) => {
    event.preventDefault();
    event.clipboardData!.setData('text/plain', record ? storedId(record) : idOf(targets[0]!));
    editor.notify({ key: 'inspector.idCopied' });
  });
}

function mayChangeOverrides({ editor, node }: Inspection): boolean {
  return !!editor.project.templates.get(node?.templateId) && mayEditComponent(editor);
}

const onSelection: ActionOn<Inspection>[] = [
  {
    id: 'copy-id',
    label: 'inspector.copyId',
    icon: Copy,
    places: ['inspector-bar'],
    when: ({ node }) => !!node,
    run: copyId,
  },
  {
    id: 'add-component',
    label: 'inspector.addComponent',
    group: 'add',
    when: mayAddComponent,
    run: (inspection, { anchor }) => chooseComponent(inspection, anchor),
  },
  {
    id: 'revert-all',
    label: 'inspector.revertAll',
    places: ['overrides-bar'],
    group: 'template',
    when: mayChangeOverrides,
    run: revertAll,
  },
  {
    id: 'apply-all',
    label: 'inspector.applyAll',
    places: ['overrides-bar'],
    group: 'template',
    when: (inspection) => mayEdit(inspection.editor, null) && mayChangeOverrides(inspection),
    run: (inspection, { anchor }) => chooseLevel(inspection, anchor, inspection.targets[0]!),
  },
];

const foldOf = ({ inspection: { form }, name }: Section): Pick<Slot, 'form' | 'id'> => ({
  form,
  id: componentId(name),
});

const onComponent: ActionOn<Section>[] = [
  {
    id: 'copy-component',
    label: 'inspector.copy',
    group: 'edit',
    when: ({ isSingle }) => isSingle,
    run: (section) => copyComponent(section.inspection, section),
  },
  {
    id: 'paste-component',
    label: 'inspector.paste',
    group: 'edit',
    when: ({ isEditable }) => isEditable,
    enabled: ({ name }) => copiedName() === name,
    run: ({ inspection }) => pasteComponent(inspection),
  },
  {
    id: 'show-json',
    label: 'inspector.json',
    group: 'edit',
    when: ({ isSingle }) => isSingle,
    checked: (section) => showsJson(foldOf(section)),
    run: (section) => toggleJson(foldOf(section)),
  },
  {
    id: 'use-image-size',
    label: 'inspector.imageSize',
    group: 'edit',
    when: ({ isEditable, isSingle, name }) =>
      isEditable && isSingle && (name === 'Sprite' || name === 'Mesh'),
    enabled: ({ stored }) => !!stored.src,
    run: ({ inspection, name, stored }) => useImageSize(inspection, name, stored),
  },
  {
    id: 'add-path',
    label: 'inspector.addPath',
    group: 'edit',
    when: ({ isEditable, isSingle, inspection, name }) =>
      isEditable && isSingle && !inspection.editor.components.get(name),
    run({ inspection: { editor, targets }, name, stored }) {
      const { key, points } = newPath(editor, targets[0]!, name, stored);
      editor.setField(targets[0]!, name, key, points);
    },
  },
  {
    id: 'world-points',
    label: 'inspector.worldPoints',
    group: 'edit',
    when({ isEditable, inspection: { editor }, name, stored }) {
      const fields = editor.components.get(name)?.fields ?? {};
      const found = findPoints(editor.project, name, fields, stored);
      return isEditable && found.some(({ isInferred }) => isInferred);
    },
    checked: ({ inspection, name }) => hasWorldPoints(inspection.editor.project, name),
    run({ inspection: { editor }, name }) {
      const isOn = !hasWorldPoints(editor.project, name);
      editor.setData('project', worldPointsKey(name), isOn || undefined);
    },
  },
  {
    id: 'link-component',
    label: 'inspector.link',
    group: 'template',
    when: ({ isEditable, origins }) => isEditable && origins.has('whole'),
    run: ({ inspection, name }) => setLinked(inspection, name, true),
  },
  {
    id: 'unlink-component',
    label: 'inspector.unlink',
    group: 'template',
    when: ({ isEditable, origins }) =>
      isEditable && (origins.has('linked') || origins.has('inherited')),
    run: ({ inspection, name }) => setLinked(inspection, name, false),
  },
  {
    id: 'remove-component',
    label: 'inspector.remove',
    group: 'delete',
    danger: true,
    when: ({ isEditable, origins, inspection, name }) =>
      isEditable &&
      origins.has('own') &&
      inspection.editor.components.get(name)?.removable !== false,
    run: ({ inspection, name }) => removeComponent(inspection, name),
  },
  {
    id: 'remove-override',
    label: 'inspector.removeOverride',
    group: 'delete',
    danger: true,
    when: ({ isEditable, origins }) =>
      isEditable && !origins.has('own') && (origins.has('whole') || origins.has('linked')),
    run: ({ inspection, name }) => removeComponent(inspection, name),
  },
];

/** What the inspector brings to the table of actions. */
export const inspectorActions: readonly Action[] = [
  ...onSelection.map((action) => actionOn(inspectionIn, action)),
  ...onComponent.map((action) => actionOn(sectionIn, { ...action, places: ['component-menu'] })),
];
