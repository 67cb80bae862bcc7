// How the author likes the page, which the browser keeps.

import { create } from "zustand";
import { persist } from "zustand/middleware";

interface Preferences {
  /** Without one, the page follows the system. */
  theme?: "light" | "dark";
  /** A rename adds `was`, so that saves with the old name still load. */
  keepsOldNames: boolean;
  sidebar: boolean;
  inspector: boolean;
  source: boolean;
  problems: boolean;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      keepsOldNames: true,
      sidebar: true,
      inspector: true,
      source: false,
      problems: false,
    }),
    {
      name: "preferences",
    },
  ),
);

export function togglePanel(panel: "sidebar" | "inspector" | "source" | "problems"): void {
  usePreferences.setState((preferences) => ({ [panel]: !preferences[panel] }));
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function theme(): "light" | "dark" {
  return usePreferences.getState().theme ?? (systemIsDark.matches ? "dark" : "light");
}

export function toggleTheme(): void {
  usePreferences.setState({ theme: theme() === "dark" ? "light" : "dark" });
}

/** Keeps the theme's name on the root element, where tokens.css looks for it. */
export function followTheme(): void {
  function apply() {
    document.documentElement.dataset.theme = theme();
  }
  apply();
  usePreferences.subscribe(apply);
  systemIsDark.addEventListener("change", apply);
}
