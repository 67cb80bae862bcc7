// What the frame shows of a run. Each of these may render nothing.

import type { FunctionComponent } from "react";
import type { Declaration } from "../protocol/outline";

/** The buttons in the top bar. It is always mounted. */
export const PlayControls: FunctionComponent = () => null;

/** A part of the right column, above the inspector. */
export const PlayPanel: FunctionComponent = () => null;

/** A strip under the canvas, as wide as it and the source. */
export const PlayDock: FunctionComponent = () => null;

/** The end of a row in the variable panel. Outside a run it shows `children`, the default value. */
export const LiveDeclaration: FunctionComponent<{
  declaration: Declaration;
  children: React.ReactNode;
}> = ({ children }) => children;
