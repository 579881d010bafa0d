// The build puts this in place of `FinalizationRegistry` in each part's glue, which frees closures with one.
// Chromium runs finalizers even in the back-forward cache, and then evicts the page for having run script.

export class FinalizationRegistry<Held> {
  #watched = new Map<WeakKey, [WeakRef<WeakKey>, Held]>();
  #registry = new globalThis.FinalizationRegistry<WeakKey>((token) => this.#finalize(token));
  #cleanUp: (held: Held) => void;

  constructor(cleanUp: (held: Held) => void) {
    this.#cleanUp = cleanUp;
    globalThis.addEventListener?.('pagehide', () => this.#watched.forEach((_, token) => this.#registry.unregister(token)));
    globalThis.addEventListener?.('pageshow', ({ persisted }) => persisted && this.#resume());
  }

  register(target: WeakKey, held: Held, token: WeakKey): void {
    this.#watched.set(token, [new WeakRef(target), held]);
    this.#registry.register(target, token, token);
  }

  unregister(token: WeakKey): void {
    this.#watched.delete(token);
    this.#registry.unregister(token);
  }

  #resume(): void {
    for (const [token, [reference]] of this.#watched) {
      const target = reference.deref();
      if (target) this.#registry.register(target, token, token);
      else this.#finalize(token);
    }
  }

  #finalize(token: WeakKey): void {
    const entry = this.#watched.get(token);
    this.unregister(token);
    if (entry) this.#cleanUp(entry[1]);
  }
}
