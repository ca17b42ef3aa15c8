import { sha256 as digest } from '@noble/hashes/sha2';

export function isNamespaceName(text: string): boolean {
  return /^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/.test(text);
}

export function isLabelValue(text: string): boolean {
  return /^[a-z\d]([-\w.]{0,61}[a-z\d])?$/i.test(text);
}

const MAX_NAME_LENGTH = 253;

/** The nearest DNS subdomain to the text; '' if it has nothing to make one from. */
export function toObjectName(text: string): string {
  const parts = text.toLowerCase().slice(0, MAX_NAME_LENGTH).split('.');
  return parts
    .map((part) => part.replace(/[^a-z\d-]+/g, '-').replace(/^-+|-+$/g, ''))
    .filter((part) => part !== '')
    .join('.');
}

export function isObjectName(text: string): boolean {
  return text !== '' && toObjectName(text) === text;
}

/** Loading Node's `crypto` takes longer than most runs of a function. */
export function sha256(text: string): string {
  return Buffer.from(digest(Buffer.from(text))).toString('hex');
}
