// Small pieces of the sentences that labs and the playground write.

/** A whole number with commas between its thousands. */
export const formatCount = (amount: number): string => amount.toLocaleString('en');

/** A number and its noun, as in "1 ray" and "2,000 rays". */
export function counted(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(amount)} ${amount === 1 ? noun : plural}`;
}

/** One of the core's messages as a whole sentence. */
export const asSentence = (message: string): string => `${message[0].toUpperCase()}${message.slice(1)}.`;
