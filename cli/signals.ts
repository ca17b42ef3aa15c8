import { Exit } from './exit';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Lets `work` finish and tidy up before Ctrl-C or the like ends the process. At other times they end it at once. */
export async function uninterrupted(work: () => void): Promise<void> {
  function stopListening(): void {
    for (const signal of STOP_SIGNALS) process.off(signal, end);
  }
  function end(signal: NodeJS.Signals): void {
    stopListening();
    // A shell stops its script only if the program has died of the signal.
    process.kill(process.pid, signal);
    // The first process of a container does not die of it.
    process.exit(Exit.Error);
  }

  for (const signal of STOP_SIGNALS) process.on(signal, end);
  try {
    work();
  } finally {
    // Node calls the listener only when the event loop gets a turn.
    await new Promise((resolve) => setImmediate(resolve));
    stopListening();
  }
}
