/** The one place where the page says that something went wrong. */
import { find } from './dom.ts';

export function showError(error: unknown, subject?: string): void {
  const message = error instanceof Error ? error.message : String(error);
  find('#notice span').textContent = subject ? `${subject}: ${message}` : message;
  find('#notice').hidden = false;
}

export function clearError(): void {
  find('#notice').hidden = true;
}
