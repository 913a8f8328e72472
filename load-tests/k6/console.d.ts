// k6 provides `console`, but its type definitions omit it.
declare const console: { log(message: string): void };
