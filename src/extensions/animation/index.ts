// The entry `scene-elements/animation`.
import type { Extension } from '../../classes.js';
import { animationActions } from './actions.js';
import { IdleAnimations } from './idle-animations.js';
import { animationCheck } from './model/check.js';
import { selectedSubject } from './model/subject.js';
import { AnimationTimeline } from './panel/animation-timeline.js';
import { animationStrings } from './strings.js';
import { Timeline } from './timeline.js';

/** The timeline panel, its actions and its checks: `editor.use(animation)`. */
export const animation: Extension = {
  strings: animationStrings,
  actions: animationActions,
  checks: [animationCheck],
  panels: [
    {
      id: 'animation',
      label: 'animation.title',
      dock: 'bottom',
      element: 'animation-timeline',
      // Each placed instance is selected, and the panel would cover where the next one goes.
      when: (editor) => editor.view.state.tool !== 'template' && !!selectedSubject(editor),
    },
  ],

  setup(editor) {
    const tag = 'animation-timeline';
    if (typeof window !== 'undefined' && !customElements.get(tag)) {
      customElements.define(tag, AnimationTimeline);
    }
    return () => {
      editor.service(Timeline).set({ mode: 'off' });
      editor.service(IdleAnimations).enabled = false;
    };
  },
};

export { IdleAnimations } from './idle-animations.js';
export { AnimationTimeline } from './panel/animation-timeline.js';
export { Timeline, type TimelineValues } from './timeline.js';
