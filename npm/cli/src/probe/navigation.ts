// Tells Node whether the top window is about to leave.
import { flush } from './api.js';
import { noteLeaving } from './running.js';
import { attribute, report, scope, type Untyped } from './scope.js';

export function reportNavigation(): void {
  report({ type: 'document' });
  let destination = location.href;
  addEventListener('beforeunload', () => {
    // A mail or phone link sends no request.
    report({ type: /^https?:/.test(destination) ? 'leaving' : 'staying' });
    noteLeaving();
    flush().then(() => report({ type: 'last word' }));
  });
  const stay = () => report({ type: 'staying' });
  scope.navigation?.addEventListener('navigate', (event: Untyped) => (destination = event.destination.url));
  for (const type of ['navigatesuccess', 'navigateerror']) scope.navigation?.addEventListener(type, stay);
  const methodOf = ({ target, submitter }: SubmitEvent) => submitter?.getAttribute('formmethod') ?? attribute(target as Element, 'method');
  addEventListener('submit', (event) => methodOf(event)?.toLowerCase() === 'dialog' && stay(), true);
}
