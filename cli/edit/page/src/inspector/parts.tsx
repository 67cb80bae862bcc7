// The pieces that every kind of inspector is laid out from.

import { ChevronRight } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { ProblemIcon } from "../frame/Problems";
import type { Path, Problem } from "../protocol/outline";
import { select } from "../store/selection";
import type { Look } from "../theme/roles";

interface TitleProps {
  look: Look;
  title: string;
  subtitle?: string;
  doc?: string;
  problems?: Problem[];
}

export function Title({ look, title, subtitle, doc, problems }: TitleProps) {
  return (
    <header className="inspector-title" style={{ "--hue": look.colour } as CSSProperties}>
      <span className="badge">
        <look.icon />
      </span>
      <div>
        <h2>{title}</h2>
        <p className="subtitle">{subtitle}</p>
      </div>
      <Documentation text={doc} />
      <ProblemList problems={problems} />
    </header>
  );
}

/** Plain text, in which backticks mark code. */
export function Documentation({ text }: { text?: string }) {
  return (
    text && (
      <p className="documentation">
        {text
          .split(/`([^`]*)`/)
          .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
      </p>
    )
  );
}

export function ProblemList({ problems = [] }: { problems?: Problem[] }) {
  return problems.map(({ severity, message }, index) => (
    <p key={index} className={`problem-note ${severity}`}>
      <ProblemIcon severity={severity} />
      {message}
    </p>
  ));
}

export function Section(props: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section className="inspector-section" aria-label={props.title}>
      <header>
        <h3 className="heading spacer">{props.title}</h3>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}

interface PropertyProps {
  label: string;
  type?: ReactNode;
  doc?: string;
  problems?: Problem[];
  /** Buttons at the end of the label's line. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Property({ label, type, doc, problems, actions, children }: PropertyProps) {
  return (
    <div className="property">
      <div className="property-label">
        <b>{label}</b>
        <code className="ellipsis">{type}</code>
      </div>
      <div className="property-control">{children}</div>
      <div className="property-actions">{actions}</div>
      <Documentation text={doc} />
      <ProblemList problems={problems} />
    </div>
  );
}

/** A row that selects another thing. */
export function ThingLink({ path, children }: { path: Path; children: ReactNode }) {
  return (
    <button className="thing-link" onClick={() => select([path])}>
      <span className="ellipsis spacer">{children}</span>
      <ChevronRight />
    </button>
  );
}
