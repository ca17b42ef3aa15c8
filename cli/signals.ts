import { Exit } from './exit';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Ctrl-C and the like end a process at once. While they are held, they wait until the work can stop with nothing lost. */
export class OrderlyStop {
  private isHolding = false;

  constructor(private readonly lastWords: () => void) {}

  holdSignals(): void {
    if (this.isHolding) return;
    this.isHolding = true;
    for (const signal of STOP_SIGNALS) process.prependListener(signal, this.end);
  }

  releaseSignals(): void {
    this.isHolding = false;
    for (const signal of STOP_SIGNALS) process.off(signal, this.end);
  }

  /** Node calls a listener only when the event loop looks for events, which it is sure to do between two immediates. */
  async ifSignalled(): Promise<void> {
    if (this.isHolding) await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  }

  private readonly end = (signal: NodeJS.Signals): void => {
    this.releaseSignals();
    this.lastWords();
    // The code that runs a step's program listens too. It is called next, stops the program, and ends the process.
    if (process.listenerCount(signal) > 0) return;
    // A shell stops its script only if the program has died of the signal.
    process.kill(process.pid, signal);
    // The first process of a container does not die of it.
    process.exit(Exit.Error);
  };
}
