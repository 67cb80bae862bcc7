import { CircleX, TriangleAlert, X } from "lucide-react";
import { CommandButton } from "../commands/Menus";
import type { Problem } from "../protocol/outline";
import { showLine } from "../source/SourcePane";
import { openFile } from "../store/files";
import { notify } from "../store/notices";
import { select } from "../store/selection";
import { snapshot } from "../store/server";
import { activeFile, type OpenFile } from "../store/store";
import { baseName } from "../store/fileNames";
import { findThing, selectable } from "../store/things";
import { togglePanel } from "./preferences";

/** Selects the thing that has a problem. One that belongs to no thing is shown in the source. */
async function showProblem(problem: Problem): Promise<void> {
  const outline = activeFile()?.reading?.outline;
  const located = outline && problem.path && selectable(findThing(outline, problem.path));
  if (located && located.kind !== "graph") {
    select([located.thing.path]);
    return;
  }
  if (!snapshot) {
    await openFile({ file: problem.file });
  }
  if (activeFile()?.file === problem.file) {
    showLine(problem.line, problem.column);
  }
}

let lastShown: Problem | undefined;

export async function showNextProblem(): Promise<void> {
  const problems = activeFile()?.problems ?? [];
  lastShown = problems[(problems.findIndex((other) => other === lastShown) + 1) % problems.length];
  if (lastShown) {
    await showProblem(lastShown);
  } else {
    notify("This file has no problems.");
  }
}

export function ProblemIcon({ severity }: Pick<Problem, "severity">) {
  const Icon = severity === "error" ? CircleX : TriangleAlert;
  return <Icon aria-label={severity} color={`var(--${severity})`} />;
}

export function Problems({ open }: { open: OpenFile }) {
  return (
    <section className="problems" aria-label="Problems">
      <header>
        <h2 className="heading spacer">Problems</h2>
        <CommandButton
          command={{ title: "Hide the problems", icon: X, run: () => togglePanel("problems") }}
        />
      </header>
      <ul>
        {open.problems.length === 0 && <li className="hint">This file has no problems.</li>}
        {open.problems.map((problem, index) => (
          <li key={index}>
            <button onClick={() => void showProblem(problem)}>
              <ProblemIcon severity={problem.severity} />
              <span className="spacer">{problem.message}</span>
              <code className="muted">
                {problem.code} {baseName(problem.file)}:{problem.line}
              </code>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
