// Pages and models write much of what is printed, so none of it may steer the terminal.
import { createInterface } from 'node:readline/promises';

/** Control and direction-changing characters become JSON's escapes, so JSON stays the same JSON. */
export const printable = (text: string): string =>
  text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const shorten = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text);

export const print = (text: string): void => console.log('%s', printable(text));

/** One line on standard error, which leaves standard output to results. */
export const warn = (text: string): void => console.error('%s', printable(oneLine(text)));

/** Only a typed "y" or "yes" agrees. */
export async function askYesOrNo(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // While it reads a line, Ctrl-C reaches only this interface.
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const ended = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(`${printable(question)} [y/N] `).catch(() => ''), ended]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Tells the person, once, that a call is waiting for them. */
export function pointToWindow(): (why: string) => void {
  let told = false;
  return (why) => {
    if (!told) warn(`Waiting for you in the browser window: ${why}.`);
    told = true;
  };
}
