import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap, tooltips } from "@codemirror/view";
import type { CompleteReply, CompleteRequest } from "../protocol/language";
import { post } from "../store/server";

/** Offers what the server says can stand at the cursor. `describe` makes the request for a place. */
export function serverCompletion(
  describe: (text: string, cursor: number) => CompleteRequest | undefined,
): Extension {
  async function source(context: CompletionContext) {
    const request = describe(context.state.doc.toString(), context.pos);
    const startsName = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*\.?|\{/u);
    if (!request || !(context.explicit || startsName)) {
      return null;
    }
    const reply = await post<CompleteReply>("complete", request).catch(() => undefined);
    if (!reply) {
      return null;
    }
    const options = reply.suggestions.map(({ label, insert, kind, detail, doc }, rank) => ({
      label,
      apply: insert,
      type: kind,
      detail,
      info: doc || undefined,
      sortText: String(rank).padStart(6, "0"),
    }));
    return { from: reply.from, options, validFor: /^[\p{L}\p{N}_]*$/u };
  }
  return [
    autocompletion({ override: [source] }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    // Cards are scaled and panels clip, so the list is put outside them.
    tooltips({ parent: document.body }),
  ];
}
