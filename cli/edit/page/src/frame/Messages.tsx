// Banners, which stay while their cause does, and notices, which pass.

import clsx from "clsx";
import { CircleX, Info, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { keepOverDisk, takeFromDisk } from "../store/disk";
import { openFile } from "../store/files";
import { dismiss, useNotices } from "../store/notices";
import { snapshot } from "../store/server";
import { useEditor, type OpenFile } from "../store/store";
import { baseName } from "../store/fileNames";

function Banner({
  text,
  warns,
  children,
}: {
  text: string;
  warns?: boolean;
  children?: ReactNode;
}) {
  return (
    <div className={clsx("banner", { warns })} role={warns ? "alert" : "note"}>
      {warns ? <TriangleAlert /> : <Info />}
      <p className="spacer">{text}</p>
      {children}
    </div>
  );
}

export function Banners({ open }: { open: OpenFile }) {
  const connected = useEditor((editor) => editor.connected);
  const { conflict } = open;
  const { readOnly, extends: base } = open.reading?.outline ?? {};
  return (
    <>
      {!connected && (
        <Banner
          warns
          text="gsgc edit has stopped. Your changes are kept, and will be in the page that it opens when you run it again."
        />
      )}
      {conflict && (
        <Banner
          warns
          text={`${baseName(open.file)} has changed on disk, and you have unsaved changes.`}
        >
          <button className="button" onClick={() => keepOverDisk(open, conflict)}>
            Keep mine
          </button>
          <button className="button" onClick={() => takeFromDisk(open, conflict)}>
            Load from disk
          </button>
        </Banner>
      )}
      {(readOnly ?? base) !== undefined && !snapshot && (
        <Banner
          text={
            readOnly ?? "This is a variant: it only gives other values to variables and constants."
          }
        >
          {base !== undefined && (
            <button className="button" onClick={() => void openFile({ file: base })}>
              Open {baseName(base)}
            </button>
          )}
        </Banner>
      )}
    </>
  );
}

export function Notices() {
  return (
    <div className="notices" role="status">
      {useNotices().map((notice) => (
        <div key={notice.text} className="notice">
          {notice.tone === "error" ? (
            <CircleX color="var(--error)" />
          ) : (
            <Info color="var(--accent)" />
          )}
          <p>{notice.text}</p>
          <button className="icon-button" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
