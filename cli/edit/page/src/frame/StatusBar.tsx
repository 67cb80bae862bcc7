import { CircleCheck } from "lucide-react";
import type { Problem } from "../protocol/outline";
import { snapshot } from "../store/server";
import { isUnsaved, type OpenFile } from "../store/store";
import { togglePanel } from "./preferences";
import { ProblemIcon } from "./Problems";

function ProblemCount({
  problems,
  severity,
}: {
  problems: Problem[];
  severity: Problem["severity"];
}) {
  const count = problems.filter((problem) => problem.severity === severity).length;
  return (
    count > 0 && (
      <>
        <ProblemIcon severity={severity} />
        {`${count} ${severity}${count === 1 ? "" : "s"}`}
      </>
    )
  );
}

export function StatusBar({ open }: { open: OpenFile }) {
  const { problems } = open;
  const system = open.reading?.outline.system;
  const first = problems.find(({ severity }) => severity === "error") ?? problems[0];
  return (
    <footer className="status-bar">
      <button
        className="problem-summary"
        title="Show or hide the problems"
        onClick={() => togglePanel("problems")}
      >
        {!first && <CircleCheck color="var(--green)" />}
        {!first && "No problems"}
        <ProblemCount problems={problems} severity="error" />
        <ProblemCount problems={problems} severity="warning" />
        <span className="ellipsis">{first?.message}</span>
      </button>
      <span className="spacer" />
      {system && <span title={system.doc}>{system.name}</span>}
      <span>{open.file}</span>
      <span>{snapshot ? "Read-only" : isUnsaved(open) ? "Unsaved" : "Saved"}</span>
    </footer>
  );
}
