import { ChevronDown } from "lucide-react";
import { useState } from "react";
import type { Setter } from "../controls/FieldControl";
import type { Field } from "../protocol/outline";
import { useReadOnly } from "../store/store";
import { FieldProperty } from "./FieldProperty";
import { Section } from "./parts";

const usualSettings = ["when", "once", "type", "final", "done", "doc"];

interface Props {
  fields: Field[];
  setterFor?: (field: Field) => Setter;
}

/** The keys that the language gives a thing. Rare ones are out of sight until they are asked for. */
export function Settings({ fields, setterFor }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const readOnly = useReadOnly();
  const shown = fields.filter(
    ({ form, port }) =>
      form !== "unset" || (!readOnly && (showsAll || usualSettings.includes(port.name))),
  );
  const hidden = readOnly ? [] : fields.filter((field) => !shown.includes(field));
  return (
    shown.length + hidden.length > 0 && (
      <Section title="Settings">
        {shown.map((field) => (
          <FieldProperty key={field.port.name} field={field} setter={setterFor?.(field)} />
        ))}
        {hidden.length > 0 && (
          <button
            className="more-settings"
            aria-label="More settings"
            onClick={() => setShowsAll(true)}
          >
            <ChevronDown />
            <span className="ellipsis">More: {hidden.map(({ port }) => port.name).join(", ")}</span>
          </button>
        )}
      </Section>
    )
  );
}
