import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { showDialog } from "./Dialog";

/** Asks for one of some answers, of which the last is the default. Cancel gives undefined. */
export function askChoice<Answer extends string>(
  question: string,
  detail: string,
  answers: Answer[],
): Promise<Answer | undefined> {
  return showDialog<Answer>(question, (answer) => (
    <div className="question">
      <h2>{question}</h2>
      <p className="muted">{detail}</p>
      <footer>
        <button className="button" onClick={() => answer()}>
          Cancel
        </button>
        {answers.map((choice) => (
          <button
            key={choice}
            className={clsx("button", { primary: choice === answers.at(-1) })}
            onClick={() => answer(choice)}
          >
            {choice}
          </button>
        ))}
      </footer>
    </div>
  ));
}

export interface NameQuestion {
  title: string;
  label: string;
  initial: string;
  /** The text of the button that accepts it. */
  verb: string;
  /** Returns what is wrong with a name, if anything is. */
  objection?: (name: string) => string | undefined;
  /** More of the form, below the name. */
  children?: ReactNode;
}

/** Selects the part of a name that is usually replaced: without its folder and its extension. */
function selectStem(input: HTMLInputElement) {
  const start = input.value.lastIndexOf("/") + 1;
  const end = input.value.indexOf(".", start);
  input.setSelectionRange(start, end < 0 ? input.value.length : end);
}

function NameForm(props: NameQuestion & { answer: (name?: string) => void }) {
  const [name, setName] = useState(props.initial);
  const objection = props.objection?.(name.trim());
  return (
    <form
      className="question"
      onSubmit={(event) => {
        event.preventDefault();
        props.answer(name.trim());
      }}
    >
      <h2>{props.title}</h2>
      <label>
        <span className="heading">{props.label}</span>
        <input
          className="field code"
          spellCheck={false}
          value={name}
          onFocus={({ target }) => selectStem(target)}
          onChange={({ target }) => setName(target.value)}
        />
      </label>
      {props.children}
      <footer>
        <p className="spacer objection" role="alert">
          {objection}
        </p>
        <button type="button" className="button" onClick={() => props.answer()}>
          Cancel
        </button>
        <button className="button primary" disabled={name.trim() === "" || objection !== undefined}>
          {props.verb}
        </button>
      </footer>
    </form>
  );
}

export function askName(question: NameQuestion): Promise<string | undefined> {
  return showDialog<string>(question.title, (answer) => <NameForm {...question} answer={answer} />);
}
