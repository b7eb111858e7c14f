import 'scene-elements/scene-viewer';
