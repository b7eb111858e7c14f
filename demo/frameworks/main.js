// Level.tsx and Level.vue come from docs/guides/frameworks.md when the site is built.
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { createApp } from 'vue';
import { Level as ReactLevel } from './Level.tsx';
import VueLevel from './Level.vue';

const response = await fetch('../game/data.json');
const props = { initial: await response.text(), assets: '../game/assets/' };

createRoot(document.getElementById('react')).render(createElement(ReactLevel, props));
createApp(VueLevel, props).mount('#vue');
