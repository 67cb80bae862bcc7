// What the frame shows of a run. Each of these may render nothing.

export { PlayControls } from "./PlayControls";
export { PlayDock } from "./PlayDock";
export { PlayPanel } from "./PlayPanel";
