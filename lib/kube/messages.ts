/** What is wrong with input that several functions read. */
import { error, Messages, warning } from '../krm';

export const messages = new Messages({
  'rule-on-and-off': error('the rule {rule} is in both enable and disable; take it out of one.'),
  'path-malformed': error('the path "{path}" in {origin} is malformed at character {position}{detail}.'),
  'path-by-position': error(
    'the path "{path}" in {origin} names a list element by its position. Select it by a key, as in [?@.name==\'x\'].',
  ),
  'path-without-wildcard': error(
    'the path "{path}" in {origin} has "{step}" where there is a list. A JSON Pointer has no wildcard, so use JSONPath.',
  ),
  'path-covers-identity': error(
    'the path "{path}" in {origin} covers an object\'s identity (apiVersion, kind, name or namespace). Name a narrower field.',
  ),
  'path-near-miss': warning(
    'the path "{path}" in {origin} matches nothing, but there is a key "{key}". If you mean that, write {spelling}.',
  ),
  'invalid-snapshot': error(
    'a LiveSnapshot needs apiVersion {apiVersion} and spec.cluster; make it with "truce snapshot".',
  ),
});
