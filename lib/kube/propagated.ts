/** What marks an object that propagate-objects has made. A running HNC refuses its own label on what it did not make. */
export const INHERITED_FROM = 'krm-truce/inherited-from';
