import "./theme/base.css";
import { createRoot } from "react-dom/client";
import { handleKey } from "./commands/commands";
import { App } from "./frame/App";
import { followTheme } from "./frame/preferences";
import { showingBusy } from "./store/editing";
import { reportFailure } from "./store/notices";
import { start } from "./store/start";

followTheme();
window.addEventListener("keydown", handleKey);
showingBusy(start()).catch(reportFailure);
createRoot(document.getElementById("root") ?? document.body).render(<App />);
