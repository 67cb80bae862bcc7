import {
  Blocks,
  FileText,
  FlaskConical,
  Import,
  Languages,
  Workflow,
  type LucideIcon,
} from "lucide-react";
import type { ProjectFile } from "../protocol/files";

const icons: Record<ProjectFile["kind"], LucideIcon> = {
  graph: Workflow,
  imported: Import,
  system: Blocks,
  scenario: FlaskConical,
  translation: Languages,
  other: FileText,
};

export function fileIcon(kind: ProjectFile["kind"] = "graph"): LucideIcon {
  return icons[kind];
}
