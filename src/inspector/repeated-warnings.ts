/** Lets each of the library's warnings through once. A load warns each time, and one drag makes dozens of loads. */
export class RepeatedWarnings {
  private readonly seen = new Set<string>();

  hideDuring<T>(action: () => T): T {
    const { warn } = console;
    console.warn = (...args: unknown[]): void => {
      const [message] = args;
      if (typeof message === 'string' && message.startsWith('phaser-entities: ')) {
        // The same entity has another place in each snapshot.
        const gist = message.replace(/entity #?\d+/g, 'entity');
        if (this.seen.has(gist)) return;
        this.seen.add(gist);
      }
      warn.apply(console, args);
    };
    try {
      return action();
    } finally {
      console.warn = warn;
    }
  }
}
