import { Component, type ReactNode } from "react";

interface Props {
  /** What is drawn. When it changes, drawing is tried again. */
  subject: unknown;
  children: ReactNode;
}

/**
 * Keeps a fault in one panel from blanking the page. A reload would bring the same draft back, so the
 * author must still be able to undo, mend the source and save.
 */
export class Guarded extends Component<Props, { fault?: Error }> {
  state: { fault?: Error } = {};

  static getDerivedStateFromError(fault: Error) {
    return { fault };
  }

  componentDidCatch(fault: Error) {
    reportError(fault);
  }

  componentDidUpdate(before: Props) {
    if (this.state.fault && before.subject !== this.props.subject) {
      this.setState({ fault: undefined });
    }
  }

  render() {
    const { fault } = this.state;
    return fault ? (
      <p className="hint" role="alert">
        The editor failed to draw this, but the file is unharmed. Undo, or use the source. (
        {fault.message})
      </p>
    ) : (
      this.props.children
    );
  }
}
