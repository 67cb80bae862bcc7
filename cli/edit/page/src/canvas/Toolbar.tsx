// The buttons that float over the canvas.
import { useViewportStore } from "@xyflow/react";
import { LoaderCircle, Lock, Plus } from "lucide-react";
import { CommandButton } from "../commands/Menus";
import { useOutline } from "../store/store";
import { openPalette } from "./actions/palette";
import { placeBySelection } from "./actions/places";
import { useDrawing } from "./cards/Thing";
import { view } from "./commands";
import { useCanvas } from "./state";

function ZoomLevel() {
  const percent = useViewportStore((viewport) => Math.round(viewport.transform[2] * 100));
  return (
    <button className="zoom-level" title="Zoom to 100% (0)" onClick={view.actualSize.run}>
      {percent}%
    </button>
  );
}

export function Toolbar() {
  const { readOnly, memory } = useDrawing();
  const reason = useOutline()?.readOnly;
  // The buttons ask whether they are enabled as they render, which depends on what is shown.
  useCanvas((state) => state.shown);
  return (
    <div className="canvas-tools canvas-overlay" role="toolbar" aria-label="Canvas">
      {!readOnly && (
        <button
          className="button primary"
          title="Add (A)"
          onClick={({ currentTarget }) => {
            const { left, bottom } = currentTarget.getBoundingClientRect();
            openPalette(placeBySelection(), { x: left - 4, y: bottom + 28 });
          }}
        >
          <Plus /> Add
        </button>
      )}
      <CommandButton command={view.find} />
      <CommandButton command={view.layOut} />
      <span className="divider" />
      <CommandButton command={view.zoomOut} />
      <ZoomLevel />
      <CommandButton command={view.zoomIn} />
      <CommandButton command={view.fit} />
      {memory.isLayingOut && (
        <span className="status" role="status">
          <LoaderCircle className="spinning" /> Laying out
        </span>
      )}
      {readOnly && (
        <span className="status" title={reason}>
          <Lock /> Read-only
        </span>
      )}
    </div>
  );
}
