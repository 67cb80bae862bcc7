import { Canvas } from "../canvas/Canvas";
import { PlayControls, PlayDock, PlayPanel } from "../play/slots";
import { useGraph } from "../store/store";

export function App() {
  const graph = useGraph();
  return (
    <div style={{ display: "grid", height: "100%", gridTemplate: "40px 1fr auto / 1fr 300px" }}>
      <header style={{ gridColumn: "span 2" }}>
        <PlayControls />
      </header>
      <main style={{ position: "relative" }}>{graph && <Canvas />}</main>
      <aside style={{ gridRow: "span 2" }}>
        <PlayPanel />
      </aside>
      <PlayDock />
    </div>
  );
}
