import 'scene-elements';
import { gridScene, hardScene } from '../../bench/scenes.js';

const host = document.querySelector('scene-editor');
const [kind, count] = document.querySelectorAll('header select');
const output = document.querySelector('output');

async function generate() {
  const text = (kind.value === 'grid' ? gridScene : hardScene)(Number(count.value));
  const start = performance.now();
  host.value = text;
  await host.loadComplete;
  const megabytes = (text.length / 1e6).toFixed(1);
  output.value = `${megabytes} MB read in ${Math.round(performance.now() - start)} ms`;
}

kind.onchange = count.onchange = generate;
generate();
