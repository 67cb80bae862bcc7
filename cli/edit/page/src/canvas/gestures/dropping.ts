// Takes what is dragged in from outside: a line of the palette, or a declaration from the panel.
import type { DragEvent } from "react";
import type { Point } from "../../protocol/edits";
import type { Declaration, Field } from "../../protocol/outline";
import { edit } from "../../store/editing";
import { notify } from "../../store/notices";
import { declarations, expressionFor, usesOf } from "../actions/palette";
import { placeAt, pointedAt } from "../actions/places";
import { focusCanvas } from "../actions/selection";
import { rectOfElement } from "../actions/viewport";
import { canEdit, pick, showFeedback, useCanvas } from "../state";
import { pointerOf } from "./pointer";

const declarationType = "application/x-gsg-declaration";
/** Its data is the index of one of the open palette's choices. */
export const choiceType = "application/x-gsg-choice";

export function dragOver(event: DragEvent) {
  const { types } = event.dataTransfer;
  const isDeclaration = types.includes(declarationType);
  if (!canEdit() || !(isDeclaration || types.includes(choiceType))) return;
  event.preventDefault();
  const { fieldElement } = pointedAt(pointerOf(event));
  const onField = isDeclaration && fieldElement;
  showFeedback({ target: onField ? rectOfElement(fieldElement) : placeAt(pointerOf(event)).line });
}

export function drop(event: DragEvent) {
  showFeedback({});
  const choice = event.dataTransfer.getData(choiceType);
  const declared = event.dataTransfer.getData(declarationType);
  if (!choice && !declared) return;
  event.preventDefault();
  const chosen = choice ? useCanvas.getState().picking?.choices[Number(choice)] : undefined;
  pick(undefined);
  focusCanvas();
  chosen?.run(placeAt(pointerOf(event)));
  if (!declared) return;
  const { what, name } = JSON.parse(declared) as Pick<Declaration, "what" | "name">;
  const declaration = declarations().find((each) => each.what === what && each.name === name);
  if (declaration) dropDeclaration(declaration, pointerOf(event));
}

function dropOnField(declaration: Declaration, field: Field) {
  const expression = expressionFor(declaration);
  const value =
    field.port.control === "text" ? { $text: `${field.value ?? ""}{${expression}}` } : expression;
  return edit([{ op: "set", path: field.path, value }]);
}

function dropDeclaration(declaration: Declaration, pointer: Point) {
  const { what, name } = declaration;
  const { field, over } = pointedAt(pointer);
  const isName = field?.port.choices?.includes(name);
  if (field && (isName || (what !== "event" && !field.port.literalOnly))) {
    return dropOnField(declaration, field);
  }
  if (over?.kind === "transition" && what === "event") {
    return edit([{ op: "set", path: [...over.thing.path, "event"], value: name }]);
  }
  const place = placeAt(pointer);
  const uses = usesOf(declaration);
  const steps = place.gap ? uses.filter(({ as }) => as === "step") : [];
  const choices = steps.length > 0 ? steps : uses;
  if (choices.length === 0)
    return notify(`This graph has no node for ${name}. Drop it on a field.`);
  if (choices.length === 1) return choices[0]?.run(place);
  return pick({ prompt: `Use ${name}`, choices, place, anchor: pointer });
}
