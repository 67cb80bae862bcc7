/** Two nodes and a wire. */
export function Logo() {
  return (
    <svg className="logo" viewBox="0 0 22 22" aria-hidden>
      <rect width="22" height="22" rx="6" fill="var(--accent)" />
      <g fill="var(--on-accent)">
        <circle cx="6" cy="14.5" r="2.4" />
        <circle cx="16" cy="7.5" r="2.4" />
      </g>
      <path d="M6 14.5c7 0 3-7 10-7" fill="none" stroke="var(--on-accent)" strokeWidth="1.6" />
    </svg>
  );
}
