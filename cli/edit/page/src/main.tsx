import "./theme/base.css";
import { createRoot } from "react-dom/client";
import { handleKey } from "./commands/commands";
import { App } from "./frame/App";
import { start } from "./store/start";

window.addEventListener("keydown", handleKey);
void start();
createRoot(document.getElementById("root") ?? document.body).render(<App />);
